<!-- All that was said before the vote, in the order that it was said. -->
<script lang="ts">
  import type { Debate } from '../api/types';
  import { label } from '../label';
  import Memories from './Memories.svelte';
  import Speech from './Speech.svelte';
  import Thumbs from './Thumbs.svelte';
  import { causesOf, chaptersOf } from './transcript';

  let { debate }: { debate: Debate } = $props();
</script>

<div>
  {#if debate.recalled.length > 0}
    <h4 class="eyebrow">{label('debate.remembered')}</h4>
    <Memories recalled={debate.recalled} />
  {/if}
  {#each chaptersOf(debate.turns) as { title, passages }, index (index)}
    <h4 class="eyebrow">{title}</h4>
    <ol>
      {#each passages as passage (passage[0].number)}
        {#if passage[0].form === 'thumb'}
          <Thumbs turns={passage} />
        {:else}
          <Speech turn={passage[0]} causes={causesOf(passage[0], debate.turns)} />
        {/if}
      {/each}
    </ol>
  {:else}
    <p class="aside">{label('debate.silent')}</p>
  {/each}
</div>

<style>
  div,
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.9rem;
  }

  h4 {
    display: flex;
    align-items: center;
    gap: 0.75rem;

    &:not(:first-child) {
      margin-top: 0.6rem;
    }

    &::after {
      content: '';
      flex: 1;
      border-top: 1px solid var(--line);
    }
  }
</style>
