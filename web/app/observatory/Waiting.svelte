<!-- The leaderboard of ideas that have no committee yet. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import Entry from '../thought/Entry.svelte';
  import { signed, textOf } from '../words';

  const more = $derived((live.mind?.waiting ?? 0) - live.leaderboard.length);
  const unread = $derived(live.mind?.queued ?? 0);
</script>

<section>
  <h2 class="eyebrow">Waiting for a committee</h2>
  <ol>
    {#each live.leaderboard as { id, text, total, above_threshold }, index (id)}
      <Entry {id} text={textOf({ text, status: 'scored' })}>
        No. {index + 1} · instincts total {signed(total)}{above_threshold
          ? ' · has the mind’s attention'
          : ''}
      </Entry>
    {/each}
  </ol>
  <p class="aside">
    {#if more > 0}And {more} more.{/if}
    {#if unread > 0}{unread} still to be read.{:else if live.leaderboard.length === 0}Nothing is waiting.{/if}
  </p>
</section>

<style>
  h2 {
    margin-bottom: 0.5rem;
  }
</style>
