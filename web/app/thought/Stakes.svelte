<!-- Who stands to gain or lose by a thought about the mind itself. -->
<script lang="ts">
  import Names from '../agent/Names.svelte';
  import type { Thought } from '../api/types';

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
  <h2 class="eyebrow">Who has a stake</h2>
  {#each groups as { why, ids } (why)}
    {#if ids.length <= MOST_NAMED}
      <p><Names {ids} />: {why}.</p>
    {:else}
      <details>
        <summary>Each of {ids.length} agents: {why}.</summary>
        <p class="aside"><Names {ids} /></p>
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
