<!-- Who drew an agent to its seat, and who held it back. -->
<script lang="ts">
  import Names from '../agent/Names.svelte';
  import type { Thought } from '../api/types';

  let { links }: { links: Thought['sway'] } = $props();

  const stirred = $derived(links.filter(({ by }) => by > 0).map(({ agent }) => agent));
  const calmed = $derived(links.filter(({ by }) => by < 0).map(({ agent }) => agent));
</script>

{#if links.length > 0}
  <p class="aside">
    {#if stirred.length > 0}Stirred by <Names ids={stirred} />.{/if}
    {#if calmed.length > 0}Calmed by <Names ids={calmed} />.{/if}
  </p>
{/if}

<style>
  p {
    margin-top: 0.15rem;
    font-size: 0.75rem;
  }
</style>
