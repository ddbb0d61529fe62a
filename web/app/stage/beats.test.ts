import { expect, test } from 'vitest';
import type { Thought } from '../api/types';
import { atStep, beatsOf } from './beats';
import { debated, passed } from './specimen';

const ENDED = passed(['joy', 'fear']);
const OPEN = { ...ENDED.ballot!, open: true, cast: ['fear'], votes: [], total: null };

const telling = (thought: Thought) => beatsOf(thought).map((_, step) => atStep(thought, step));

test.each<[string, Partial<Thought>, string]>([
  ['a verdict', {}, 'arrived scored sealed sealed sealed revealed ended'],
  [
    'an open ballot',
    { status: 'deliberating', ballot: OPEN, ended_at: null },
    'arrived scored sealed sealed',
  ],
  ['a debate', debated({ joy: 4, fear: -2 }), 'arrived scored sealed'],
  ['an unseated thought', { status: 'unseated', ballot: null }, 'arrived scored ended'],
  ['a held thought', { status: 'held', ballot: null, scores: null, ended_at: null }, 'arrived'],
])('%s is told up to what is published and no further', (_, changes, beats) => {
  const thought = { ...ENDED, ...changes };
  expect(
    telling(thought)
      .map(({ beat }) => beat)
      .join(' '),
  ).toBe(beats);
  expect(atStep(thought, 99)).toMatchObject(thought);
});

test('votes are revealed all at once, and the verdict after them', () => {
  const told = telling(ENDED);
  expect(told.map(({ ballot }) => ballot?.votes.length ?? 0)).toEqual([0, 0, 0, 0, 0, 2, 2]);
  for (const early of told.slice(0, -1)) {
    expect([early.ballot?.total ?? null, early.ended_at, early.explanation]).toEqual([null, null, '']);
    expect(early.status).not.toBe('graduated');
  }
});

test('a debate is not told before its committee is', () => {
  expect(telling(debated({ joy: 4 })).map(({ debate }) => debate !== null)).toEqual([false, false, true]);
});

test.each([7, 15, 80])('telling a ballot of %i seats delays its verdict by under five seconds', (size) => {
  const beats = beatsOf(passed(Array.from({ length: size }, (_, index) => `agent-${index}`)));
  expect(beats.reduce((sum, { holdMs }) => sum + holdMs, 0)).toBeLessThan(5000);
});
