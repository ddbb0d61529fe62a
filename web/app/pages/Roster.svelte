<script lang="ts">
  import Portrait from '../agent/Portrait.svelte';
  import { live } from '../api/live.svelte';
  import Sheet from '../chrome/Sheet.svelte';
  import { CATEGORIES } from '../words';

  const byName = $derived(live.roster.toSorted((a, b) => a.name.localeCompare(b.name)));
</script>

<Sheet
  wide
  title="Roster"
  lead="The agents that make up the mind. Weights give each its instincts, and a persona gives it a voice."
>
  {#each Object.entries(CATEGORIES) as [category, { many, meaning }] (category)}
    {const agents = $derived(byName.filter((agent) => agent.category === category))}
    {#if agents.length > 0}
      <h2>{many} <span class="aside">{agents.length}</span></h2>
      <p>{meaning}</p>
      <ul>
        {#each agents as agent (agent.id)}<Portrait {agent} />{/each}
      </ul>
    {/if}
  {/each}
</Sheet>

<style>
  span {
    font-family: var(--sans);
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr));
    gap: 0.75rem;
  }
</style>
