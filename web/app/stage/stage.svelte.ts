import type { Thought } from '../api/types';
import { atStep, beatsOf } from './beats';

/** Tells the current thought beat by beat, from the start whenever it becomes a different one. */
export function stage(current: () => Thought | undefined) {
  const thought = $derived(current());
  const id = $derived(thought?.id);
  const beats = $derived(thought ? beatsOf(thought) : []);
  let told = $derived({ id, step: 0, since: performance.now() });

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
