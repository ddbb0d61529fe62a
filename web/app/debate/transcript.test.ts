import { expect, test } from 'vitest';
import type { Form, Turn } from '../api/types';
import { causesOf, chaptersOf } from './transcript';

const turnsOf = (...said: [Form, round: number][]) =>
  said.map(([form, round], index): Turn => ({
    number: index + 1,
    at: 0,
    speaker: 'joy',
    form,
    round,
    to: null,
    text: null,
    cost: 0,
    stance: 1,
    moved_from: null,
    moved_by: [],
  }));

test('only thumbs that came together are set together, so the order is kept', () => {
  const turns = turnsOf(
    ['statement', 0],
    ['thumb', 0],
    ['thumb', 0],
    ['blurb', 0],
    ['thumb', 0],
    ['argument', 1],
    ['reconsideration', 1],
    ['argument', 2],
  );
  const outline = chaptersOf(turns).map(({ title, passages }) => [
    title,
    ...passages.map((passage) => passage.map(({ number }) => number)),
  ]);
  expect(outline).toEqual([
    ['Opening statements', [1]],
    ['From the floor', [2, 3], [4], [5]],
    ['Round 1', [6], [7]],
    ['Round 2', [8]],
  ]);
});

test('a turn is never given as the cause of its own move', () => {
  const turns = turnsOf(['argument', 1], ['answer', 1], ['reconsideration', 1]);
  expect(causesOf({ ...turns[2]!, moved_by: [1, 3] }, turns)).toEqual([turns[0]]);
});
