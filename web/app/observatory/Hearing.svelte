<!-- The debate in the panel. It folds away for the vote, unless someone is still reading it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Debate } from '../api/types';
  import Chamber from '../debate/Chamber.svelte';
  import { counted } from '../words';

  interface Props {
    debate: Debate;
    isLive: boolean;
    /** Called when it folds before the reader's eyes. */
    onfold: () => void;
  }
  let { debate, isLive, onfold }: Props = $props();

  let following = $state(true);
  // The prop is read afresh with every change to the thought, and this only when its value changes.
  const lasts = $derived(isLive);
  let open = $derived(lasts || !untrack(() => following));

  const moves = $derived(debate.turns.filter(({ moved_from }) => moved_from !== null).length);

  function ontoggle({ currentTarget }: { currentTarget: HTMLDetailsElement }) {
    const { top, bottom } = currentTarget.getBoundingClientRect();
    if (!currentTarget.open && bottom > 0 && top < innerHeight) onfold();
  }
</script>

<details id="debate" bind:open {ontoggle}>
  <summary>
    <h2 class="eyebrow">The debate</h2>
    <span class="aside">{counted(debate.turns.length, 'turn')}, {counted(moves, 'move')}</span>
  </summary>
  {#if open}<Chamber {debate} {isLive} bind:following />{/if}
</details>

<style>
  details {
    --tail-height: clamp(15rem, 100svh - 14rem, 30rem);
    scroll-margin: 0.75rem;

    /* It takes what the rail has left, so that the newest turn is on the screen however long the thought. */
    @media (width >= 60rem) and (height >= 36rem) {
      --tail-height: max(10rem, 100cqh - var(--above) - 10rem);
    }
  }

  summary {
    color: var(--mist);
  }

  [open] summary {
    margin-bottom: 0.6rem;
  }

  h2 {
    display: inline;
    margin-right: 0.4rem;
  }
</style>
