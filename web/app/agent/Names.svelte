<!-- Agents in a sentence, each a link to its place on the roster. -->
<script lang="ts">
  import { live } from '../api/live.svelte';

  let { ids }: { ids: string[] } = $props();

  const parts = $derived(new Intl.ListFormat('en-GB').formatToParts(ids));
</script>

{#each parts as { type, value }, index (index)}
  {#if type === 'element'}<a href="/roster#{value}">{live.nameOf(value)}</a>{:else}{value}{/if}
{/each}
