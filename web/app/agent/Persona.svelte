<!-- What an agent is told about itself, and for a scorer what moves it. It is fetched when first shown. -->
<script lang="ts">
  import { api } from '../api/client';
  import { counted, percent, rounded, signed } from '../words';
  import Facts from './Facts.svelte';
  import Influence from './Influence.svelte';
  import Weights from './Weights.svelte';

  let { id }: { id: string } = $props();
</script>

<div>
  {#await api.agent(id)}
    <p class="aside">Loading…</p>
  {:then agent}
    <p class="persona">{agent.persona}</p>
    {#if agent.kind === 'scorer'}
      <Facts
        facts={{
          Valence: `${signed(rounded(agent.valence))} in standing, from outcomes`,
          Allowance: `${percent(agent.allowance, 1)} of the mind’s budget`,
          Remembers: counted(agent.memories, 'argument'),
        }}
      />
      <Weights {agent} />
      <Influence influence={agent.influence} />
    {/if}
  {:catch refusal}
    <p class="fault">{refusal.message}</p>
  {/await}
</div>

<style>
  div {
    display: grid;
    gap: 0.6rem;
  }

  .persona {
    color: var(--soft);
    font-size: 0.875rem;
  }
</style>
