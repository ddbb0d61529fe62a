import { api, type Refusal } from './client';
import { live } from './live.svelte';
import { receiptFor } from './receipts.svelte';
import type { Thought } from './types';

const POLL_MS = 2500;

/** Keeps up with one thought: through the stream while it is on show, and by asking while it is not. */
export function follow(chosenId: () => string | undefined) {
  const id = $derived(chosenId());
  const onShow = $derived(live.thoughts.find((thought) => thought.id === id));
  const offShow = $derived(onShow === undefined);
  let lastKnown = $state.raw<Thought>();
  let fetched = $state.raw<Thought>();
  let refusal = $state.raw<Refusal>();

  $effect(() => {
    if (onShow) lastKnown = onShow;
  });

  $effect(() => {
    refusal = undefined;
    if (id === undefined) return;
    const [asked, secret, polling] = [id, receiptFor(id)?.secret, offShow];
    let wanted = true;
    async function ask() {
      if (!wanted) return;
      try {
        const answer = await api.thought(asked, secret);
        if (!wanted) return;
        [fetched, refusal] = [answer, undefined];
        if (polling) lastKnown = answer;
        if (!polling || answer.ended_at !== null) return;
      } catch (error) {
        if (!wanted) return;
        refusal = error as Refusal;
        if (refusal.code === 'not_found') return;
      }
      setTimeout(ask, POLL_MS);
    }
    if (polling || secret) ask();
    return () => (wanted = false);
  });

  const thought = $derived.by(() => {
    const known = onShow ?? lastKnown;
    if (!known || known.id !== id) return undefined;
    // The stream has no words for a thought that moderation has not passed, but its sender does.
    const unpublished = known.text === null && known.status !== 'redacted';
    return unpublished && fetched?.id === id ? { ...known, text: fetched.text } : known;
  });

  return {
    get thought() {
      return thought;
    },
    get refusal() {
      return refusal;
    },
  };
}
