<!-- Who drew an agent to its seat, and who held it back. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Thought } from '../api/types';
  import { label } from '../label';
  import { listed } from '../words';

  let { links }: { links: Thought['sway'] } = $props();

  const stirred = $derived(links.filter(({ by }) => by > 0).map(({ agent }) => live.nameOf(agent)));
  const calmed = $derived(links.filter(({ by }) => by < 0).map(({ agent }) => live.nameOf(agent)));
</script>

{#if links.length > 0}
  <p class="aside">
    {#if stirred.length > 0}{label('seat.stirred', { names: listed(stirred) })}{/if}
    {#if calmed.length > 0}{label('seat.calmed', { names: listed(calmed) })}{/if}
  </p>
{/if}

<style>
  p {
    margin-top: 0.15rem;
    font-size: 0.75rem;
  }
</style>
