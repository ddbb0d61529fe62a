<!-- The field in words, from the same survey as the canvas, so that it says as much and says it no sooner. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Thought } from '../api/types';
  import { phaseOf, underWay } from '../debate/progress';
  import { label } from '../label';
  import { selection } from '../observatory/selection.svelte';
  import { listed, progress, textOf } from '../words';
  import { account } from './account';
  import type { Presence, Survey } from './survey';

  let { survey, onchoose }: { survey: Survey; onchoose: (idea: string) => void } = $props();

  const { lit, rim, presences } = $derived(survey);
  const committee = $derived(presences.filter(({ idea, seated }) => seated && idea === lit));
  const others = $derived(presences.filter((presence) => !committee.includes(presence)));
  const namesAt = (thought: Thought, onCommittee: boolean) =>
    listed(
      presences
        .filter(({ idea, seated }) => idea === thought && seated === onCommittee)
        .map(({ agent }) => agent.name),
    );
</script>

{#snippet idea(thought: Thought)}
  {const debate = $derived(underWay(thought))}
  {const seated = $derived(namesAt(thought, true))}
  {const drawn = $derived(namesAt(thought, false))}
  <button dir="auto" onclick={() => onchoose(thought.id)}>“{textOf(thought)}”</button>
  <p>
    {debate ? phaseOf(debate) : label(`status.${thought.status}`)}.
    <!-- The canvas gives figures only for the thought in the light. -->
    {#if thought === lit}{progress(thought) ? `${progress(thought)}.` : thought.explanation}{/if}
  </p>
  {#if seated && thought !== lit}<p>{label('text.seated', { names: seated })}</p>{/if}
  {#if drawn}<p>{label('text.drawn', { names: drawn })}</p>{/if}
{/snippet}

{#snippet agents(title: string, some: Presence[])}
  <h2>{title}</h2>
  <ul class="agents" aria-label={title}>
    {#each some as presence (presence.agent.id)}
      <li>
        <button onclick={() => selection.open(presence.agent.id)}>{presence.agent.name}</button>
        <p>{account(presence, lit)}</p>
      </li>
    {/each}
  </ul>
{/snippet}

<section aria-label={label('view.text')}>
  <h2>{label('text.lit')}</h2>
  {#if lit}
    {@render idea(lit)}
    {#if lit.ballot}<p>{label(lit.ballot.open ? 'text.open' : 'text.closed')}</p>{/if}
    {#if lit.ballot?.dissent}<p>{label('text.dissent', { name: live.nameOf(lit.ballot.dissent) })}</p>{/if}
  {:else}
    <p>{label('text.at_rest')}</p>
  {/if}
  {#if committee.length > 0}
    {@render agents(label('committee.title', { count: committee.length }), committee)}
  {/if}
  {#if rim.length > 0}
    <h2>{label('text.rim')}</h2>
    <ul aria-label={label('text.rim')}>
      {#each rim as thought (thought.id)}<li>{@render idea(thought)}</li>{/each}
    </ul>
  {/if}
  {#if others.length > 0}
    {@render agents(label(committee.length > 0 ? 'text.others' : 'field.agents'), others)}
  {/if}
</section>

<style>
  section {
    position: absolute;
    inset: 0;
    padding: 0 max(var(--gutter), 50% - 28rem) 2rem;
    overflow-y: auto;
    font-size: 1rem;
  }

  h2 {
    margin-top: 1.75rem;
    padding-bottom: 0.4rem;
    border-bottom: 1px solid var(--edge);
    font: inherit;
    font-weight: 700;
  }

  li {
    padding-bottom: 0.6rem;
    border-bottom: 1px solid var(--line);
  }

  button {
    min-width: 2.75rem;
    max-width: 100%;
    /* A long word cannot be broken inside a ligature, and this face has some that are three letters wide. */
    font-variant-ligatures: none;
    min-height: 2.75rem;
    text-align: start;
    text-decoration: underline var(--edge);
    text-underline-offset: 0.25em;
  }

  p {
    color: var(--soft);
  }

  h2 + p {
    margin-top: 0.6rem;
  }

  @media (width >= 40rem) {
    .agents li {
      display: grid;
      grid-template-columns: 10rem 1fr;
      align-items: baseline;
      padding-bottom: 0.2rem;
    }
  }
</style>
