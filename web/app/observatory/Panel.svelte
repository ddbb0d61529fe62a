<!-- The thought in the light, in words. -->
<script lang="ts">
  import type { Thought } from '../api/types';
  import { underWay } from '../debate/progress';
  import Byline from '../thought/Byline.svelte';
  import Committee from '../thought/Committee.svelte';
  import Instincts from '../thought/Instincts.svelte';
  import Verdict from '../thought/Verdict.svelte';
  import { textOf } from '../words';
  import Hearing from './Hearing.svelte';

  let { thought, onclose }: { thought: Thought; onclose: (() => void) | undefined } = $props();

  const debating = $derived(underWay(thought) !== undefined);

  let summary: HTMLElement;
  let summaryHeight = $state(0);
</script>

<article aria-label="The thought in the light" style:--above="{summaryHeight}px">
  <div bind:this={summary} bind:clientHeight={summaryHeight}>
    <header>
      <p class="aside"><Byline {thought} /></p>
      {#if onclose}
        <button class="quiet-button" onclick={onclose}>Close</button>
      {/if}
      <p class="words visitors" dir="auto">{textOf(thought)}</p>
      <a class="aside" href="/t/{thought.id}">Open its permanent page</a>
    </header>
    <!-- A debate says for itself where the thought stands, and needs the room. -->
    {#if !debating}<Verdict {thought} />{/if}
  </div>
  {#if thought.debate}
    {#key thought.id}<Hearing
        debate={thought.debate}
        isLive={debating}
        onfold={() => summary.scrollIntoView({ block: 'nearest' })}
      />{/key}
  {/if}
  {#if thought.ballot}
    <Committee ballot={thought.ballot} {thought} />
  {:else if thought.scores}
    <section>
      <h2 class="eyebrow">Every agent’s instinct</h2>
      <Instincts scores={thought.scores} />
    </section>
  {/if}
</article>

<style>
  article,
  div {
    display: grid;
    gap: 1.5rem;
  }

  header {
    display: grid;
    grid-template: minmax(2rem, auto) / 1fr auto;
    align-items: center;
    gap: 0.25rem 1rem;
  }

  h2 {
    margin-bottom: 0.75rem;
  }

  .words {
    --lines: 5;
    grid-column: 1 / -1;
    font: 400 1.375rem/1.25 var(--serif);
  }

  a {
    justify-self: start;

    &:hover {
      color: var(--gold);
    }
  }
</style>
