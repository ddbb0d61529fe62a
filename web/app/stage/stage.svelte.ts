import { untrack } from 'svelte';
import { live } from '../api/live.svelte';
import type { Thought } from '../api/types';
import { atStep, beatsOf } from './beats';

/** A thought older than this has been on the rim, and to tell it from the start would take back what was shown. */
const FRESH_MS = 3000;

/** Tells the current thought beat by beat: from the start if it is fresh, and otherwise from where it stands. */
export function stage(current: () => Thought | undefined) {
  const thought = $derived(current());
  const id = $derived(thought?.id);
  const beats = $derived(thought ? beatsOf(thought) : []);
  const firstStep = () => (thought && live.now - thought.received_at > FRESH_MS ? beats.length - 1 : 0);
  let told = $derived({ id, step: untrack(firstStep), since: performance.now() });

  $effect(() => {
    const last = beats.length - 1;
    if (last < 0 || told.step === last) return;
    // A void ballot takes beats away, and the telling goes back with it.
    const step = Math.min(told.step + 1, last);
    const waitMs = told.since + (beats[told.step]?.holdMs ?? 0) - performance.now();
    const timer = setTimeout(() => (told = { id, step, since: performance.now() }), waitMs);
    return () => clearTimeout(timer);
  });

  const staged = $derived(thought && atStep(thought, told.step));
  return {
    get thought() {
      return staged;
    },
  };
}
