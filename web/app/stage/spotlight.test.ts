import { expect, test } from 'vitest';
import type { Thought } from '../api/types';
import { passed } from './specimen';
import { moveSpotlight } from './spotlight';

const ended = (id: string, seconds: number) => passed([], { id, ended_at: seconds * 1000 });
const voting = (id: string) => passed([], { id, status: 'deliberating', ended_at: null });
const waiting = (id: string) => passed([], { id, status: 'scored', ended_at: null });

/** The light was put on `lit` at second 100. */
test.each<[rule: string, lit: 'own' | 'other' | 'none', show: Thought[], second: number, expected?: string]>([
  ['a committee draws the light', 'none', [voting('2')], 100, '2'],
  ['so does a verdict that came too fast to see', 'none', [ended('2', 101)], 101, '2'],
  ['an old verdict does not', 'none', [ended('2', 99)], 101, undefined],
  ['a committee is watched to its end', 'other', [voting('1'), voting('2')], 999, '1'],
  ['a verdict is held for a while', 'other', [ended('1', 100), voting('2')], 105, '1'],
  ['and then gives way', 'other', [ended('1', 100), voting('2')], 115, '2'],
  ['or disperses', 'other', [ended('1', 100)], 150, undefined],
  ['nothing interrupts a sender’s wait', 'own', [waiting('1'), voting('2')], 999, '1'],
  ['a sender has longer to read', 'own', [ended('1', 100), voting('2')], 200, '1'],
  ['their verdict stays until there is news', 'own', [ended('1', 100), ended('2', 150)], 999, '1'],
  ['a page left open goes on to the news', 'own', [ended('1', 100), voting('2')], 999, '2'],
])('%s', (_, lit, show, second, expected) => {
  const light = { id: lit === 'none' ? undefined : '1', chosen: lit === 'own', since: 100_000 };
  const thought = show.find(({ id }) => id === light.id);
  expect(moveSpotlight(light, thought, show, second * 1000).id).toBe(expected);
});
