<!-- Whether the page is live, and when the mind will next think for itself. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { countdown } from '../words';

  const words = $derived.by(() => {
    if (live.link === 'lost') return 'Reconnecting…';
    if (!live.mind) return 'Connecting…';
    const { daydreaming, next_daydream_at, resting_until } = live.mind;
    // A debate's pauses count as rest, but they have their own countdown.
    const deliberating = live.thoughts.some(({ status }) => status === 'deliberating');
    if (resting_until !== null && resting_until > live.now && !deliberating)
      return `Resting for ${countdown(resting_until - live.now)}`;
    if (daydreaming) return `${live.nameOf(daydreaming)} is daydreaming`;
    if (next_daydream_at === null) return 'Live';
    return next_daydream_at > live.now
      ? `Next daydream in ${countdown(next_daydream_at - live.now)}`
      : 'A daydream is due';
  });
</script>

<p class={['aside', { open: live.link === 'open' }]}>{words}</p>

<style>
  p::before {
    content: '';
    display: inline-block;
    width: 0.45rem;
    height: 0.45rem;
    margin: 0 0.5rem 0.07rem 0;
    border-radius: 50%;
    background: var(--edge);
  }

  .open::before {
    background: #9adfcd;
    box-shadow: 0 0 0.5rem #9adfcd;
  }
</style>
