<!-- Whose thought it was, and when. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { isMine } from '../api/receipts.svelte';
  import type { Thought } from '../api/types';
  import { ago } from '../words';

  let { thought }: { thought: Thought } = $props();
</script>

<span>
  {#if thought.author}
    {live.nameOf(thought.author)}’s daydream
  {:else if isMine(thought)}
    Your thought{#if thought.name}, as <bdi>{thought.name}</bdi>{/if}
  {:else if thought.source === 'owner'}
    From the owner
  {:else}
    From a visitor{#if thought.name}, <bdi>{thought.name}</bdi>{/if}
  {/if}
  · <time datetime={new Date(thought.received_at).toISOString()}>{ago(thought.received_at, live.now)}</time>
</span>
