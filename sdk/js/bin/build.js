#!/usr/bin/env node
// Compiles the `agent.js` or `agent.ts` of the working directory to `build/agent.wasm`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bundle, exportsOf } from './bundle.js';

/** Each interface of the contract, with the functions that make an agent export it. */
const INTERFACES = {
  'value-rules': ['score'],
  trigger: ['trigger'],
  'tier-policy': ['tier'],
  hooks: ['onTick', 'onVerdict'],
  outcomes: ['onOutcome'],
  presence: ['hue', 'project'],
};
const FUNCTIONS = Object.values(INTERFACES).flat();

/** The one piece of WASI that this package calls itself. */
const EXIT = 'package wasi:cli@0.2.12 { interface exit { exit: func(status: result); } }';

try {
  const source = findSource();
  const interfaces = interfacesOf(source, await exportsOf(source));
  const { code, imports } = await bundle(source, interfaces);
  mkdirSync('build', { recursive: true });
  writeFileSync('build/bundle.js', code);
  writeFileSync('build/world.wit', world(imports, interfaces));
  componentize();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}

function findSource() {
  const found = ['agent.js', 'agent.ts'].filter(existsSync);
  if (found.length === 0) throw new Error('there is no agent.js or agent.ts here');
  if (found.length > 1) throw new Error('both agent.js and agent.ts are here; remove one');
  return found[0];
}

/**
 * @param {string} source
 * @param {string[]} exported
 */
function interfacesOf(source, exported) {
  for (const name of exported) {
    const meant = FUNCTIONS.find((it) => it.toLowerCase() === name.replaceAll('_', '').toLowerCase());
    if (meant && meant !== name) throw new Error(`${source} exports \`${name}\`; did you mean \`${meant}\`?`);
  }
  const used = Object.entries(INTERFACES).filter(([, names]) => names.some((it) => exported.includes(it)));
  if (used.length === 0) throw new Error(`${source} must export one of ${FUNCTIONS.join(', ')}`);
  return used.map(([name]) => name);
}

/**
 * @param {string[]} imports
 * @param {string[]} exports
 */
function world(imports, exports) {
  const contract = readFileSync(new URL('../agent.wit', import.meta.url), 'utf8');
  const items = [...imports.map((it) => `import ${it};`), ...exports.map((it) => `export ${it};`)];
  // Bytes arrive as one typed array, where a list of numbers is built an element at a time.
  const asBytes = contract.replace('readings: list<reading>', 'readings: list<u8>');
  return `${asBytes}\nworld guest { ${items.join(' ')} }\n${EXIT}\n`;
}

function componentize() {
  const jco = fileURLToPath(new URL('jco.js', import.meta.resolve('@bytecodealliance/jco')));
  const command = 'componentize bundle.js --wit world.wit --world-name guest --out agent.wasm';
  const engine = '--backend quickjs --backend-qjs-disable-async';
  const { status } = spawnSync(process.execPath, [jco, ...`${command} ${engine}`.split(' ')], {
    cwd: 'build',
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  if (status !== 0) throw new Error('jco could not compile build/bundle.js');
}
