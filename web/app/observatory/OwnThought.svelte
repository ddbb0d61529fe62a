<!-- A thought that this browser sent, with where it stands and why. -->
<script lang="ts">
  import { follow } from '../api/follow.svelte';
  import { isMine } from '../api/receipts.svelte';
  import type { Thought } from '../api/types';
  import Entry from '../thought/Entry.svelte';
  import Line from '../thought/Line.svelte';
  import Status from '../thought/Status.svelte';
  import { textOf } from '../words';

  let { id, lit, onclick }: { id: string; lit: Thought | undefined; onclick: () => void } = $props();

  const followed = follow(() => id);
  const thought = $derived(lit?.id === id ? lit : followed.thought);
</script>

{#if thought && isMine(thought)}
  <Entry text={textOf(thought)} {onclick}>
    <Status status={thought.status} />
    {#if thought.explanation}· {thought.explanation}{/if}
    {#if thought.status === 'scored'}<Line {id} />{/if}
  </Entry>
{/if}
