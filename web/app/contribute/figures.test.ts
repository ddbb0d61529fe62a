import { expect, test } from 'vitest';
import { extremes, points } from './figures';

test('an agent loves only what it scores above nought, and hates the worst first', () => {
  const ideas = [0, -1, 2, -7, -3, -2].map((score) => ({ text: '', score, fired: false, tier: null }));
  expect(extremes(ideas, 1).map(({ score }) => score)).toEqual([2]);
  expect(extremes(ideas, -1).map(({ score }) => score)).toEqual([-7, -3, -2]);
});

test('thoughts that both agents score alike share a point', () => {
  expect(points([1, 2, 1], [2, 1, 2])).toMatchObject([
    { ours: 1, theirs: 2, count: 2 },
    { ours: 2, theirs: 1, count: 1 },
  ]);
});
