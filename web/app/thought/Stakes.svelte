<!-- Who stands to gain or lose by a thought about the mind itself. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Thought } from '../api/types';
  import { label } from '../label';
  import { listed } from '../words';

  let { stakes }: { stakes: Thought['stakes'] } = $props();

  const MOST_NAMED = 6;

  const groups = $derived(
    [...new Set(stakes.map(({ why }) => why))].map((why) => ({
      why,
      ids: stakes.filter((stake) => stake.why === why).map(({ agent }) => agent),
    })),
  );
</script>

<section>
  <h3 class="eyebrow">{label('verdict.stakes')}</h3>
  {#each groups as { why, ids } (why)}
    {#if ids.length <= MOST_NAMED}
      <p>{listed(ids.map(live.nameOf))}: {why}.</p>
    {:else}
      <details>
        <summary>{label('verdict.stakeholders', { count: ids.length })}: {why}.</summary>
        <p class="aside">{listed(ids.map(live.nameOf))}</p>
      </details>
    {/if}
  {/each}
</section>

<style>
  section {
    display: grid;
    gap: 0.3rem;
    margin-top: 0.5rem;
    color: var(--soft);
    font-size: 0.875rem;
  }
</style>
