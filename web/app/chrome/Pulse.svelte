<!-- Whether the page is live, and when the mind will next think for itself. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { label } from '../label';
  import { countdown, openingOf } from '../words';

  const words = $derived.by(() => {
    if (live.link === 'lost') return label('band.reconnecting');
    if (!live.mind || live.link === 'connecting') return label('band.connecting');
    const { daydreaming, next_daydream_at } = live.mind;
    const deciding = live.thoughts.find(({ status }) => status === 'deliberating');
    if (deciding) return label('band.deciding', { idea: openingOf(deciding) });
    if (daydreaming) return label('band.daydreaming', { name: live.nameOf(daydreaming) });
    if (next_daydream_at === null) return label('band.live');
    return next_daydream_at > live.now
      ? label('band.countdown', { time: countdown(next_daydream_at - live.now) })
      : label('band.due');
  });
</script>

<p class={['aside', { open: live.link === 'open' }]}>{words}</p>

<style>
  p {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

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
  }
</style>
