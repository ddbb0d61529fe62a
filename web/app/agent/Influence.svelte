<!-- Whom an agent stirs and calms when its trigger fires, the most affected first. -->
<script lang="ts">
  import Names from './Names.svelte';

  let { influence }: { influence: Record<string, number> } = $props();

  const pushed = (sign: number) =>
    Object.entries(influence)
      .filter(([, by]) => Math.sign(by) === sign)
      .sort(([, a], [, b]) => sign * (b - a))
      .map(([id]) => id);
</script>

{#each Object.entries({ Stirs: pushed(1), Calms: pushed(-1) }) as [verb, ids] (verb)}
  {#if ids.length > 0}<p><span class="aside">{verb}</span> <span><Names {ids} /></span></p>{/if}
{/each}

<style>
  p {
    display: grid;
    grid-template-columns: 3rem 1fr;
    color: var(--soft);
    font-size: var(--small);
  }
</style>
