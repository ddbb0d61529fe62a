"""Builds an agent's Python source into a WebAssembly component."""

import argparse
import importlib
import inspect
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from ._failure import describe

_PACKAGE = Path(__file__).parent

# The interface that each function belongs to, and the function's parameters.
_FUNCTIONS = {
    "score": ("value-rules", ["idea"]),
    "trigger": ("trigger", ["idea", "natural", "state"]),
    "tier": ("tier-policy", ["idea", "natural", "state"]),
    "on_tick": ("hooks", ["ideas", "state", "memory"]),
    "on_verdict": ("hooks", ["ballot", "state", "memory"]),
    "on_outcome": ("outcomes", ["idea", "stance", "outcome", "state", "memory"]),
    "hue": ("presence", ["ideas", "state", "memory"]),
    "project": ("presence", ["idea", "natural", "state"]),
}

# componentize-py calls whatever is named after each exported interface, to get the object behind it.
_ENTRY = """\
import sys
sys.dont_write_bytecode = True
from human42_agent._guest import Guest
guest = Guest({module!r})
ValueRules = Trigger = TierPolicy = Hooks = Outcomes = Presence = lambda: guest
"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m human42_agent.build", description=__doc__)
    parser.add_argument("source", type=Path, help="the module with the agent's functions, such as agent.py")
    parser.add_argument("output", type=Path, help="where to write the component")
    arguments = parser.parse_args()
    source = arguments.source.resolve()
    if not source.is_file():
        parser.error(f"there is no {arguments.source}")
    world = [f"export {interface};" for interface in _interfaces(source)]
    if f"{__package__}.files" in sys.modules:
        world.append("import files;")
    _componentize(source, world, arguments.output)


def _interfaces(source: Path) -> list[str]:
    """Imports the agent, which also finds most mistakes before the slow part of the build."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(source.parent))
    try:
        agent = importlib.import_module(source.stem)
    except Exception as error:
        sys.exit(describe(error))
    interfaces = set()
    for name, (interface, parameters) in _FUNCTIONS.items():
        if callable(function := getattr(agent, name, None)):
            try:
                inspect.signature(function).bind(*parameters)
            except TypeError:
                sys.exit(f"{source.name}: `{name}` must be `def {name}({', '.join(parameters)})`")
            interfaces.add(interface)
    if not interfaces:
        sys.exit(f"{source.name} must define at least one of: {', '.join(_FUNCTIONS)}")
    return sorted(interfaces)


def _componentize(source: Path, world: list[str], output: Path) -> None:
    contract = (_PACKAGE / "agent.wit").read_text("utf-8")
    # Spelt so, these lists cross as bytes, which costs one copy instead of an object for every number.
    contract = contract.replace("list<reading>", "list<u8>").replace("list<natural-score>", "list<s8>")
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        wit = Path(scratch, "agent.wit")
        wit.write_text(f"{contract}\nworld python {{ {' '.join(world)} }}\n", "utf-8")
        Path(scratch, "human42_entry.py").write_text(_ENTRY.format(module=source.stem), "utf-8")
        folders = [source.parent, scratch, _PACKAGE.parent, sysconfig.get_path("purelib")]
        command = [
            str(Path(sysconfig.get_path("scripts"), "componentize-py")),
            *(f"--wit-path={wit}", "--world=python", "componentize", "human42_entry", f"--output={output}"),
            *(f"--python-path={folder}" for folder in folders),
        ]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        # What the guest printed comes between componentize-py's own traceback and a WebAssembly one.
        message = result.stderr.split("AssertionError: ", 1)[-1].partition("\nCaused by:")[0].rstrip()
        sys.exit(f"{message}\n{source.name} imports here, but could not be built into WebAssembly")


if __name__ == "__main__":
    main()
