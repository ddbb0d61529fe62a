<!-- The thought in the light, in words. -->
<script lang="ts">
  import { api } from '../api/client';
  import type { Thought } from '../api/types';
  import { underWay } from '../debate/progress';
  import { label } from '../label';
  import Byline from '../thought/Byline.svelte';
  import Committee from '../thought/Committee.svelte';
  import Instincts from '../thought/Instincts.svelte';
  import Verdict from '../thought/Verdict.svelte';
  import { textOf } from '../words';
  import Hearing from './Hearing.svelte';
  import Share from './Share.svelte';

  let { thought, onclose }: { thought: Thought; onclose: (() => void) | undefined } = $props();

  const id = $derived(thought.id);
  const debating = $derived(underWay(thought) !== undefined);
  // The stream leaves the debate out of all but the latest verdicts.
  const abridged = $derived(thought.ended_at !== null && thought.ballot !== null && thought.debate === null);
  let whole = $state.raw<Thought>();
  $effect(() => {
    if (abridged)
      api.thought(id).then(
        (answer) => (whole = answer),
        () => {},
      );
  });
  const { debate, sway } = $derived(abridged && whole?.id === id ? whole : thought);

  let summary: HTMLElement;
  let summaryHeight = $state(0);
</script>

<article aria-label={label('thought.panel')} style:--above="{summaryHeight}px">
  <div class="summary" bind:this={summary} bind:clientHeight={summaryHeight}>
    <header>
      <p class="aside"><Byline {thought} /></p>
      {#if onclose}<button class="quiet-button" onclick={onclose}>{label('page.close')}</button>{/if}
      <h2 class="visitors" dir="auto">{textOf(thought)}</h2>
      <p class="links"><a class="aside" href="/t/{id}">{label('thought.permalink')}</a><Share {id} /></p>
    </header>
    <!-- A debate says for itself where the thought stands, and needs the room. -->
    {#if !debating}<Verdict {thought} />{/if}
  </div>
  {#if debate}
    <div class="hearing">
      {#key id}
        <Hearing {debate} isLive={debating} onfold={() => summary.scrollIntoView({ block: 'nearest' })} />
      {/key}
    </div>
  {/if}
  {#if thought.ballot}<Committee ballot={thought.ballot} thought={{ ...thought, sway }} />{/if}
  {#if thought.scores}<Instincts scores={thought.scores} seats={thought.ballot?.seats} />{/if}
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
  }

  .summary {
    display: grid;
    gap: 0.5rem;
  }

  header {
    display: grid;
    grid-template: minmax(2.75rem, auto) / 1fr auto;
    align-items: center;
    column-gap: 1rem;
  }

  h2 {
    --lines: 5;
    margin-top: 0.25rem;
    grid-column: 1 / -1;
    font: 400 1.375rem/1.25 var(--serif);
  }

  .hearing {
    margin-block: -0.7rem;
  }

  .links {
    display: flex;
    gap: 1rem;
    min-height: 2.75rem;

    a {
      align-content: center;
    }
  }

  @media (width >= 150rem) and (aspect-ratio >= 3) {
    article {
      grid-template: auto auto 1fr / repeat(2, minmax(0, 1fr));
      grid-auto-flow: column;
      column-gap: 3rem;
    }

    .hearing {
      position: sticky;
      top: 0.75rem;
      grid-area: 1 / 2 / -1;
      align-self: start;
    }
  }
</style>
