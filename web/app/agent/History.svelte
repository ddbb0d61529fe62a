<!-- An agent's standing, drift and fuel over time. -->
<script lang="ts">
  import { api } from '../api/client';
  import type { Agent } from '../api/types';
  import { HUES } from '../colour';
  import { label } from '../label';
  import { rounded } from '../words';
  import Plot from './Plot.svelte';

  let { agent }: { agent: Agent } = $props();

  const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });

  const { id, standing, drift } = $derived(agent);
  // Asked again whenever there is a new point to plot.
  const asked = $derived((void [standing, drift], api.history(id)));
</script>

{#await asked}
  <p class="aside">{label('page.loading')}</p>
{:then history}
  <div style:--hue={HUES[agent.hue]}>
    <Plot
      name={label('agent.standing')}
      points={history.standing}
      now={standing}
      format={(value) => `${rounded(value)}`}
    />
    <Plot
      name={label('agent.drift')}
      points={history.drift}
      now={drift}
      format={(value) => value.toFixed(3)}
    />
    <Plot
      name={label('agent.fuel')}
      points={history.fuel}
      now={history.fuel.at(-1)?.[1]}
      format={COMPACT.format}
    />
  </div>
{:catch refusal}
  <p class="fault">{refusal.message}</p>
{/await}

<style>
  div {
    display: grid;
    gap: 0.75rem;
  }
</style>
