// As much of an agent file's shape as colour, completion and marks need. The server is the judge of the rest.

import type { Text } from '@codemirror/state';
import type { Fault } from '../api/types';

export interface Span {
  from: number;
  to: number;
}

export type Kind = 'fence' | 'key' | 'feature' | 'number' | 'word' | 'comment' | 'persona';

const EXPRESSION_KEYS = ['trigger', 'tier'];
const NUMERIC_KEYS = ['contract', 'values', 'influence'];
export const WORDS = 'if then else and or not abs min max true false cheap mid large'.split(' ');

/** Each line between the fences, with the top-level key that it falls under. */
function outline(doc: Text) {
  const fences: Span[] = [];
  const lines: (Span & { text: string; under: string })[] = [];
  let under = '';
  for (let number = 1; number <= doc.lines && fences.length < 2; number++) {
    const { from, to, text } = doc.line(number);
    under = /^(\w+):/.exec(text)?.[1] ?? under;
    if (text.trimEnd() === '---') fences.push({ from, to });
    else if (fences.length > 0) lines.push({ from, to, text, under });
  }
  return { fences, lines };
}

export function tokens(doc: Text): (Span & { kind: Kind })[] {
  const { fences, lines } = outline(doc);
  const found = fences.map((fence) => ({ ...fence, kind: 'fence' as Kind }));
  for (const { from, text, under } of lines) {
    const add = (at: number, { length }: string, kind: Kind) =>
      found.push({ from: from + at, to: from + at + length, kind });
    const [head = '', indent = '', key] = /^( *)([\w.-]+):/.exec(text) ?? [];
    if (key) add(indent.length, key, indent ? 'feature' : 'key');
    if (![...EXPRESSION_KEYS, ...NUMERIC_KEYS].includes(under)) continue;
    for (const { 0: token, index } of text.slice(head.length).matchAll(/#.*|-?\d[\d.]*|[a-z][\w.]*/g)) {
      add(head.length + index, token, kindOf(token));
    }
  }
  const end = fences[1]?.to ?? doc.length;
  if (end + 1 < doc.length) found.push({ from: end + 1, to: doc.length, kind: 'persona' });
  return found;
}

function kindOf(token: string): Kind {
  if (token.startsWith('#')) return 'comment';
  if (/^[-\d]/.test(token)) return 'number';
  return WORDS.includes(token) ? 'word' : 'feature';
}

/** What a name that starts at `position` would be, if it could be a feature's. */
export function placeOf(doc: Text, position: number): 'weight' | 'expression' | null {
  const line = outline(doc).lines.find(({ from, to }) => from <= position && position <= to);
  const before = line?.text.slice(0, position - line.from);
  if (!line || !before || before.includes('#')) return null;
  if (line.under === 'values' && /^ +$/.test(before)) return 'weight';
  return EXPRESSION_KEYS.includes(line.under) ? 'expression' : null;
}

/** The features that the file's own `topics` add. */
export const topics = (doc: Text) =>
  outline(doc)
    .lines.filter(({ under }) => under === 'topics')
    .flatMap(({ text }) => /^ +(\w+):/.exec(text)?.[1] ?? [])
    .map((name) => `topic.${name}`);

/** Where a fault lies. The server counts characters, and the editor UTF-16 units, of which an emoji is two. */
export function spanOf(doc: Text, { line, column, length }: Pick<Fault, 'line' | 'column' | 'length'>): Span {
  const advance = (from: number, characters: number) =>
    from + [...doc.sliceString(from, from + 2 * characters)].slice(0, characters).join('').length;
  const from = line > doc.lines ? doc.length : advance(doc.line(line).from, column - 1);
  return { from, to: advance(from, length) };
}
