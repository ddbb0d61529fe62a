<!-- The latest endings, but for the one in the light, which is still being told. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import Ending from '../thought/Ending.svelte';

  let { except }: { except: string | undefined } = $props();

  const ended = $derived(
    live.thoughts
      .filter(({ id, text, ended_at }) => ended_at !== null && text !== null && id !== except)
      .sort((a, b) => b.ended_at! - a.ended_at!),
  );
</script>

{#if ended.length > 0}
  <section>
    <h2 class="eyebrow">Recent verdicts</h2>
    <ol>
      {#each ended as thought (thought.id)}<Ending {thought} />{/each}
    </ol>
    <a class="aside" href="/journal">Read the whole journal</a>
  </section>
{/if}

<style>
  h2 {
    margin-bottom: 0.5rem;
  }
</style>
