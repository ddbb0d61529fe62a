<!-- What an agent is told about itself, and what it weighs. Both are fetched when first shown. -->
<script lang="ts">
  import { api } from '../api/client';
  import { live } from '../api/live.svelte';
  import { featureName, signed } from '../words';

  let { id }: { id: string } = $props();
</script>

{#snippet weights(title: string, values: Record<string, number>, nameOf: (key: string) => string)}
  {const heaviest = $derived(Object.entries(values).sort(([, a], [, b]) => Math.abs(b) - Math.abs(a)))}
  {#if heaviest.length > 0}
    <p class="eyebrow">{title}</p>
    <ul>
      {#each heaviest as [key, weight] (key)}<li>{nameOf(key)} <b>{signed(weight)}</b></li>{/each}
    </ul>
  {/if}
{/snippet}

{#await api.agent(id)}
  <p class="aside">Loading…</p>
{:then agent}
  <p class="persona">{agent.persona}</p>
  {@render weights('Weighs', agent.values, featureName)}
  {@render weights('Stirs', agent.influence, live.nameOf)}
{:catch refusal}
  <p class="fault">{refusal.message}</p>
{/await}

<style>
  .persona {
    color: var(--soft);
    font-size: 0.875rem;
  }

  .eyebrow {
    margin: 0.8rem 0 0.2rem;
  }

  ul {
    display: flex;
    flex-wrap: wrap;
    column-gap: 0.9rem;
    color: var(--mist);
    font-size: var(--small);
  }

  b {
    color: var(--paper);
    font-weight: 500;
  }
</style>
