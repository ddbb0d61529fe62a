<script lang="ts">
  import { api, type Refusal } from '../api/client';
  import type { Thought } from '../api/types';
  import Sheet from '../chrome/Sheet.svelte';
  import Byline from '../thought/Byline.svelte';
  import Ending from '../thought/Ending.svelte';

  let thoughts = $state.raw<Thought[]>([]);
  let next = $state<string | null>(null);
  let loading = $state(false);
  let fault = $state('');

  async function turnPage() {
    if (loading) return;
    [loading, fault] = [true, ''];
    try {
      const page = await api.journal(next);
      [thoughts, next] = [[...thoughts, ...page.thoughts], page.next];
    } catch (error) {
      fault = (error as Refusal).message;
    }
    loading = false;
  }
  turnPage();
</script>

<Sheet
  title="Journal"
  lead="What the mind has decided, the latest first. Open any entry for its debate, votes and reasons."
>
  <ol>
    {#each thoughts as thought (thought.id)}<Ending {thought}><Byline {thought} /></Ending>{/each}
  </ol>
  <p class="fault" role="alert">{fault}</p>
  {#if next !== null || fault}
    <button class="quiet-button" onclick={turnPage}>{fault ? 'Try again' : 'Show earlier verdicts'}</button>
  {:else if thoughts.length === 0 && !loading}
    <p>Nothing has been decided yet. <a href="/">Send the first thought.</a></p>
  {/if}
</Sheet>

<style>
  ol {
    --entry-size: clamp(1.125rem, 3vw, 1.375rem);
    margin-bottom: 1rem;
  }
</style>
