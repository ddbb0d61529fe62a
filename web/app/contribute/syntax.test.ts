import { Text } from '@codemirror/state';
import { expect, test } from 'vitest';
import { placeOf, spanOf, tokens, topics } from './syntax';

const file = (source: string) => Text.of(source.split('\n'));

test('prose is left plain, and what follows the second fence is persona', () => {
  const doc = file(
    '---\nwant: 2 or more\nvalues:\n  effort: -2.5 # why\ntrigger: not urgency\n---\nid: 1\n---',
  );
  const read = tokens(doc).map(({ from, to, kind }) => `${kind} ${doc.sliceString(from, to)}`);
  expect(read).toEqual([
    ...['fence ---', 'fence ---', 'key want', 'key values', 'feature effort', 'number -2.5', 'comment # why'],
    ...['key trigger', 'word not', 'feature urgency', 'persona id: 1\n---'],
  ]);
});

test.each([
  ['---\nvalues:\n  |', 'weight'],
  ['---\nvalues:\n  effort: |', null],
  ['---\ntrigger: effort > 0.5 or |', 'expression'],
  ['---\ntrigger: true # |', null],
  ['---\ntrigger: true\n|', null],
  ['---\nwant: |', null],
  ['---\n---\ntrigger: |', null],
])('a name at the bar in %j is completed as: %s', (source, place) => {
  expect(placeOf(file(source.replace('|', '')), source.indexOf('|'))).toBe(place);
});

test('a topic becomes a feature', () => {
  const doc = file('---\ntopics:\n  pets:\n    - Note: a dog.\n  money: wages\nvalues:\n  effort: 1\n---');
  expect(topics(doc)).toEqual(['topic.pets', 'topic.money']);
});

test.each([
  [{ line: 2, column: 4, length: 2 }, 'c🦉'],
  [{ line: 1, column: 2, length: 99 }, 'b\n🦉🦉 c🦉d'],
  [{ line: 3, column: 1, length: 1 }, ''],
])('a fault at %j marks %j', (fault, marked) => {
  const doc = file('ab\n🦉🦉 c🦉d');
  const { from, to } = spanOf(doc, fault);
  expect(doc.sliceString(from, to)).toBe(marked);
});
