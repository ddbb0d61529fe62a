import { type Example, EXAMPLES } from './examples';

const PREFIX = 'human42.draft';

/** One draft for each example, so that looking at another costs nothing. Only edits are stored. */
export class Drafts {
  example = $state.raw(EXAMPLES.find(({ id }) => id === read(PREFIX)) ?? EXAMPLES[0]!);
  /** False once the browser has refused to store a draft. */
  kept = $state(true);
  #edits = $state(Object.fromEntries(EXAMPLES.map(({ id }) => [id, read(`${PREFIX}.${id}`)])));

  get source() {
    return this.#edits[this.example.id] ?? this.example.source;
  }

  set source(source: string) {
    const edit = source === this.example.source ? null : source;
    this.#edits[this.example.id] = edit;
    this.kept = write(`${PREFIX}.${this.example.id}`, edit);
  }

  /** Named for its id, while that is one that a shell can take unquoted. */
  get fileName() {
    return `${/^id: +["']?([a-z0-9][a-z0-9_-]{0,63})/m.exec(this.source)?.[1] ?? 'agent'}.md`;
  }

  open(example: Example) {
    this.example = example;
    write(PREFIX, example.id);
  }
}

// Storage throws when it is switched off or full.
function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
