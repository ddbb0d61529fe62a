<!-- The debate in the panel. It folds away for the vote, unless someone is still reading it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import type { Debate } from '../api/types';
  import Chamber from '../debate/Chamber.svelte';
  import { label } from '../label';

  interface Props {
    debate: Debate;
    isLive: boolean;
    /** Called when it folds before the reader's eyes. */
    onfold: () => void;
  }
  let { debate, isLive, onfold }: Props = $props();

  /** On a span of two monitors it has a column to itself, and nothing to make way for. */
  const span = new MediaQuery('(width >= 150rem) and (aspect-ratio >= 3)');
  let following = $state(true);
  // The prop is read afresh with every change to the thought, and this only when its value changes.
  const lasts = $derived(isLive);
  let open = $derived(lasts || span.current || !untrack(() => following));

  const moves = $derived(debate.turns.filter(({ moved_from }) => moved_from !== null).length);

  function ontoggle({ currentTarget }: { currentTarget: HTMLDetailsElement }) {
    const { top, bottom } = currentTarget.getBoundingClientRect();
    if (!currentTarget.open && bottom > 0 && top < innerHeight) onfold();
  }
</script>

<details bind:open {ontoggle}>
  <summary>
    <h3 class="eyebrow">{label('debate.title')}</h3>
    <span class="aside">{label('debate.count', { turns: debate.turns.length, moves })}</span>
  </summary>
  {#if open}<Chamber {debate} {isLive} bind:following />{/if}
</details>

<style>
  details {
    /* It takes what the rail has left, so that the newest turn is on the screen however long the thought. */
    --tail-height: max(10rem, 100cqh - var(--above) - 12rem);

    @media (width >= 150rem) and (aspect-ratio >= 3) {
      --tail-height: calc(100cqh - 12rem);
    }
  }

  summary {
    padding-block: 0.7rem;
    color: var(--mist);
  }

  h3 {
    display: inline;
    margin-right: 0.4rem;
  }
</style>
