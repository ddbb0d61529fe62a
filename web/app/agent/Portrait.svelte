<!-- An agent on the roster. The one that the address names is opened and brought into view. -->
<script lang="ts">
  import { api } from '../api/client';
  import type { Agent } from '../api/types';
  import { AGENT_STATES, dateOf, rounded } from '../words';
  import Facts from './Facts.svelte';
  import Influence from './Influence.svelte';
  import { takesPart } from './life';
  import Orb from './Orb.svelte';
  import Persona from './Persona.svelte';
  import { divergenceOf, driftOf } from './record';

  let { agent }: { agent: Agent } = $props();

  const id = $derived(agent.id);
  let hash = $state(location.hash);
  const asked = $derived(hash === `#${id}`);
  let open = $derived(asked);
</script>

<svelte:window onhashchange={() => (hash = location.hash)} />

<li {id} class={{ asked }} {@attach (item) => void (asked && item.scrollIntoView({ block: 'center' }))}>
  <header>
    <Orb hue={agent.hue} />
    <h3>{agent.name}</h3>
    {#if agent.protected}<span class="badge aside">Protected</span>{/if}
    {#if !takesPart(agent)}
      <span class="aside">{AGENT_STATES[agent.state]}</span>
    {:else if agent.kind === 'scorer'}
      <span class="aside">standing {rounded(agent.standing)}</span>
    {/if}
  </header>
  <p class="voice">“{agent.want}”</p>
  {#if agent.reason}<p class="reason visitors" dir="auto">{agent.reason}</p>{/if}
  {#if agent.notice}
    <p class="reason fault">
      {agent.notice.until === null
        ? 'Flagged for the owner'
        : `On notice until ${dateOf(agent.notice.until)}, when it may be pruned`}: {agent.notice.why}
    </p>
  {/if}
  {#if agent.kind === 'scorer'}
    <Facts facts={{ Divergence: divergenceOf(agent), Drift: driftOf(agent) }} />
  {:else}
    {#await api.agent(id) then { influence }}
      <Influence {influence} />
    {:catch refusal}
      <p class="fault">{refusal.message}</p>
    {/await}
  {/if}
  <details bind:open>
    <summary class="aside">Persona<span class="unseen"> of {agent.name}</span></summary>
    {#if open}<Persona {id} />{/if}
  </details>
</li>

<style>
  li {
    display: grid;
    align-content: start;
    gap: 0.5rem;
    padding: 1rem 1.1rem 0.8rem;
    border: 1px solid var(--line);
    border-radius: 0.875rem;

    &.asked {
      border-color: var(--gold);
    }
  }

  header {
    display: flex;
    align-items: center;
    gap: 0.7rem;
  }

  h3 {
    flex: 1;
    font-size: 1rem;
    font-weight: 600;
  }

  .reason {
    padding-left: 0.75rem;
    border-left: 2px solid var(--edge);
    color: var(--soft);
    font-size: var(--small);
    white-space: pre-wrap;

    &.fault {
      border-color: currentColor;
      color: var(--alarm);
    }
  }

  .badge {
    padding-inline: 0.5rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    font-size: 0.75rem;
  }

  summary {
    padding-block: 0.2rem;
  }
</style>
