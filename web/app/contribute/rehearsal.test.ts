import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Refusal } from '../api/client';
import type { DryRun } from '../api/types';
import { type Progress, Rehearsal } from './rehearsal';

const CLEAN: DryRun = { faults: [], run: null };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A rehearsal whose server takes `latencyMs`, and gives each of `refusals` before it answers. */
function rehearse(latencyMs: number, refusals: string[] = []) {
  const sent: string[] = [];
  const states: Progress['state'][] = [];
  async function ask(source: string) {
    sent.push(source);
    await new Promise((resolve) => setTimeout(resolve, latencyMs));
    const code = refusals.shift();
    if (code) throw new Refusal(code, code);
    return CLEAN;
  }
  const rehearsal = new Rehearsal(ask, ({ state }) => states.push(state));
  async function type(source: string, thenWaitMs: number) {
    rehearsal.revise(source, true);
    await vi.advanceTimersByTimeAsync(thenWaitMs);
  }
  return { sent, states, type };
}

test('a burst of typing is sent once, when it rests', async () => {
  const { sent, type } = rehearse(10);
  for (const source of ['a', 'ab', 'abc']) await type(source, 200);
  await type('abcd', 5000);
  expect(sent).toEqual(['abcd']);
});

test('a draft waits for the request in flight, whose answer is dropped', async () => {
  const { sent, states, type } = rehearse(5000);
  await type('old', 1000);
  await type('new', 4000);
  expect(sent).toEqual(['old']);
  await vi.advanceTimersByTimeAsync(2000);
  expect(sent).toEqual(['old', 'new']);
  expect(states).not.toContain('answered');
  await vi.advanceTimersByTimeAsync(5000);
  expect(states.at(-1)).toBe('answered');
});

test('the most halting typist stays within 60 requests a minute', async () => {
  const { sent, type } = rehearse(10);
  for (let key = 0; key < 150; key++) await type(`${key}`, 400);
  expect(sent.length).toBeGreaterThan(40);
  expect(sent.length).toBeLessThanOrEqual(60);
});

test.each(['rate_limited', 'crowded', 'unreachable'])('%s is waited out, longer each time', async (code) => {
  const { sent, states, type } = rehearse(10, [code, code]);
  await type('a', 3000);
  await type('b', 3000);
  expect(sent).toEqual(['a', 'a']);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(sent).toEqual(['a', 'a', 'b']);
  expect(states).toEqual(['checking', 'delayed', 'delayed', 'answered']);
});

test('any other refusal is reported, and not asked for again', async () => {
  const { sent, states, type } = rehearse(10, ['too_large']);
  await type('a', 60_000);
  expect(sent).toEqual(['a']);
  expect(states.at(-1)).toBe('refused');
});
