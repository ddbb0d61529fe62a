<!-- Whose thought it was, and when. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { isMine } from '../api/receipts.svelte';
  import type { Thought } from '../api/types';
  import { label } from '../label';
  import { ago } from '../words';

  let { thought }: { thought: Thought } = $props();

  const source = $derived.by(() => {
    if (thought.author) return label('thought.daydream', { name: live.nameOf(thought.author) });
    if (isMine(thought)) return label('thought.mine');
    return label(thought.source === 'owner' ? 'thought.owner' : 'thought.visitor');
  });
</script>

<span>
  {source}{#if thought.name}, <bdi>{thought.name}</bdi>{/if}
  · <time datetime={new Date(thought.received_at).toISOString()}>{ago(thought.received_at, live.now)}</time>
</span>
