<!-- An agent: what it wants, its part in the thought in the light, and its record. -->
<script lang="ts">
  import type { Agent, Thought } from '../api/types';
  import { HUES } from '../colour';
  import { partIn } from '../field/account';
  import { label } from '../label';
  import { selection } from '../observatory/selection.svelte';
  import { seatOf } from '../thought/seat';
  import Causes from './Causes.svelte';
  import History from './History.svelte';

  interface Props {
    agent: Agent;
    thought: Thought | undefined;
    /** Absent where the panel is always open, and shows the leader until somebody is selected. */
    onclose: (() => void) | undefined;
  }
  let { agent, thought, onclose }: Props = $props();

  const seat = $derived(thought?.ballot && seatOf(thought.ballot, agent.id));
</script>

<section aria-label={label(onclose ? 'agent.panel' : 'agent.leader')}>
  <header>
    <span class="orb" style:--hue={HUES[agent.hue]}></span>
    <div>
      <h2 tabindex="-1" {@attach (heading) => void (selection.opener && heading.focus())}>{agent.name}</h2>
      <p class="aside">
        {label('agent.kind', {
          category: label(`category.${agent.category}`),
          hue: label(`hue.${agent.hue}`),
        })}
      </p>
    </div>
    {#if onclose}
      <button class="quiet-button" onclick={onclose}>{label('page.close')}</button>
    {:else}
      <p class="leader aside">{label('agent.leader')}</p>
    {/if}
  </header>
  <p class="voice" dir="auto">“{agent.want}”</p>

  {#if thought?.scores?.[agent.id] !== undefined}
    <h3 class="eyebrow">{label('agent.part')}</h3>
    <p>{partIn(thought, agent.id)}</p>
    {#if seat?.state === 'revealed' && seat.vote.rationale}
      <blockquote class="voice" dir="auto">“{seat.vote.rationale}”</blockquote>
    {/if}
    <h3 class="eyebrow">{label('agent.causes')}</h3>
    <Causes thought={thought.id} agent={agent.id} />
  {/if}

  <h3 class="eyebrow">{label('agent.record')}</h3>
  <History {agent} />
  {#if agent.divergence.votes > 0}<p class="aside">{label('agent.divergence', agent.divergence)}</p>{/if}
  <a class="aside" href="/roster/{agent.id}">{label('agent.page')}</a>
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }

  header {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    column-gap: 0.9rem;
    margin-bottom: 0.4rem;
  }

  .orb {
    width: 2.25rem;
    height: 2.25rem;
    border-radius: 50%;
    background: radial-gradient(circle at 33% 33%, var(--hue) 35%, color-mix(in srgb, var(--hue) 65%, #000));
    box-shadow: 0 0 1.25rem color-mix(in srgb, var(--hue) 45%, transparent);
  }

  h2 {
    outline: none;
    font: 400 1.5rem/1.2 var(--serif);
  }

  h3 {
    margin-top: 1rem;
  }

  .leader {
    grid-column: 2;
  }

  a {
    justify-self: start;
    padding-block: 0.8rem;
  }
</style>
