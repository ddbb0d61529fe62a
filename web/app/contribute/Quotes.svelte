<!-- A few of the built-in thoughts, each with the agent's score if it gives one. -->
<script lang="ts">
  import type { TriedIdea } from '../api/types';
  import Stance from '../thought/Stance.svelte';

  let { title, ideas }: { title: string; ideas: TriedIdea[] } = $props();
</script>

<div>
  <h3 class="eyebrow">{title}</h3>
  {#if ideas.length > 0}
    <ul aria-label={title}>
      {#each ideas as { text, score }, index (index)}
        <li>
          {#if score !== null}<div class="score"><Stance stance={score} /></div>{/if}
          <p class="voice" dir="auto" title={text}>{text}</p>
        </li>
      {/each}
    </ul>
  {:else}
    <p class="aside">None of them.</p>
  {/if}
</div>

<style>
  h3 {
    margin-bottom: 0.5rem;
  }

  ul {
    display: grid;
    gap: 0.6rem;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.7rem;
  }

  .score {
    flex: none;
  }

  .voice {
    display: -webkit-box;
    overflow: hidden;
    font-size: 1rem;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
