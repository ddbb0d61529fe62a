<!-- An agent on the roster. The one that the address names is opened and brought into view. -->
<script lang="ts">
  import type { Agent } from '../api/types';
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
    <span class="aside">standing {agent.standing}</span>
  </header>
  <p class="voice">“{agent.want}”</p>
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

  summary {
    padding-block: 0.2rem;
  }
</style>
