<script lang="ts">
  import Key from '../agent/Key.svelte';
  import { takesPart } from '../agent/life';
  import Portrait from '../agent/Portrait.svelte';
  import { live } from '../api/live.svelte';
  import type { Agent } from '../api/types';
  import Sheet from '../chrome/Sheet.svelte';
  import { CATEGORIES } from '../words';

  const byName = $derived(live.roster.toSorted((a, b) => a.name.localeCompare(b.name)));
  const members = $derived(byName.filter(takesPart));
  const absent = $derived(byName.filter((agent) => !takesPart(agent)));
</script>

{#snippet group(title: string, meaning: string, agents: Agent[])}
  {#if agents.length > 0}
    <h2>{title} <span class="aside">{agents.length}</span></h2>
    <p>{meaning}</p>
    <ul aria-label={title}>
      {#each agents as agent (agent.id)}<Portrait {agent} />{/each}
    </ul>
  {/if}
{/snippet}

<Sheet
  wide
  title="Roster"
  lead="The agents that make up the mind. Weights give each its instincts, and a persona gives it a voice."
>
  <Key />
  {#each Object.entries(CATEGORIES) as [category, { many, meaning }] (category)}
    {@render group(
      many,
      meaning,
      members.filter((agent) => agent.category === category),
    )}
  {/each}
  {@render group('Taking no part', 'They are on record, but do not score, vote or stir anyone.', absent)}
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
