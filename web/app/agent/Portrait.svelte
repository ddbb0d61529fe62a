<!-- An agent on the roster. The one that the address names is opened and brought into view. -->
<script lang="ts">
  import type { Agent } from '../api/types';
  import { AGENT_STATES } from '../words';
  import { takesPart } from './life';
  import Orb from './Orb.svelte';
  import Persona from './Persona.svelte';

  let { agent }: { agent: Agent } = $props();

  const id = $derived(agent.id);
  const asked = $derived(location.hash === `#${id}`);
  let open = $derived(asked);
</script>

<li {id} class={{ asked }} {@attach (item) => void (asked && item.scrollIntoView({ block: 'center' }))}>
  <header>
    <Orb hue={agent.hue} />
    <h3>{agent.name}</h3>
    <span class="aside">{takesPart(agent) ? `standing ${agent.standing}` : AGENT_STATES[agent.state]}</span>
  </header>
  <p class="voice">“{agent.want}”</p>
  {#if agent.reason}<p class="reason visitors" dir="auto">{agent.reason}</p>{/if}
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
  }

  summary {
    padding-block: 0.2rem;
  }
</style>
