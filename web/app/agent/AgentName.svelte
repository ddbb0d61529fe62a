<!-- An agent's name, which opens its panel for as long as it is in the field. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { selection } from '../observatory/selection.svelte';

  let { id }: { id: string } = $props();
</script>

{#if live.scorers.some((agent) => agent.id === id)}
  <button onclick={() => selection.open(id)}>{live.nameOf(id)}</button>
{:else}
  <a href="/roster/{id}">{live.nameOf(id)}</a>
{/if}

<style>
  button {
    min-width: 1.5rem;
    min-height: 1.5rem;
    text-align: start;

    &:hover {
      color: var(--gold);
    }
  }
</style>
