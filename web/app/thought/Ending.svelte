<!-- An ended thought in a list. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Thought } from '../api/types';
  import { progress, textOf } from '../words';

  import Entry from './Entry.svelte';
  import Status from './Status.svelte';

  let { thought, children }: { thought: Thought; children?: Snippet } = $props();
</script>

<Entry id={thought.id} text={textOf(thought)}>
  <span class="line">
    <span><Status status={thought.status} /> {thought.ballot ? `· ${progress(thought)}` : ''}</span>
    {@render children?.()}
  </span>
</Entry>

<style>
  .line {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    column-gap: 1.5rem;
  }
</style>
