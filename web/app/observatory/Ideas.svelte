<!-- The visitor's own thoughts, the ideas that wait for a committee, and the latest verdicts. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { latestReceipts } from '../api/receipts.svelte';
  import type { Thought } from '../api/types';
  import { label } from '../label';
  import Entry from '../thought/Entry.svelte';
  import Status from '../thought/Status.svelte';
  import { progress, signed, textOf } from '../words';
  import OwnThought from './OwnThought.svelte';

  let { lit, onchoose }: { lit: Thought | undefined; onchoose: (id: string) => void } = $props();

  const MOST_OWN = 5;

  const more = $derived((live.mind?.waiting ?? 0) - live.leaderboard.length);
  const unread = $derived(live.mind?.queued ?? 0);
  // The one in the light is still being told.
  const ended = $derived(
    live.thoughts
      .filter(({ id, text, ended_at }) => ended_at !== null && text !== null && id !== lit?.id)
      .sort((a, b) => b.ended_at! - a.ended_at!),
  );
</script>

<section class="own" aria-labelledby="own">
  <h2 class="eyebrow" id="own">{label('ideas.mine')}</h2>
  <ol>
    {#each latestReceipts(MOST_OWN) as { id } (id)}<OwnThought
        {id}
        {lit}
        onclick={() => onchoose(id)}
      />{/each}
  </ol>
</section>

<section>
  <h2 class="eyebrow">{label('ideas.waiting')}</h2>
  <ol>
    {#each live.leaderboard as { id, text, total, above_threshold }, index (id)}
      <Entry text={textOf({ text, status: 'scored' })} onclick={() => onchoose(id)}>
        {label('ideas.place', { place: index + 1, total: signed(total) })}
        {#if above_threshold}· {label('ideas.attended')}{/if}
      </Entry>
    {/each}
  </ol>
  <p class="aside">
    {#if more > 0}{label('ideas.more', { count: more })}{/if}
    {#if unread > 0}
      {label('ideas.unread', { count: unread })}
    {:else if live.leaderboard.length === 0}
      {label('ideas.none')}
    {/if}
  </p>
</section>

{#if ended.length > 0}
  <section>
    <h2 class="eyebrow">{label('ideas.recent')}</h2>
    <ol>
      {#each ended as thought (thought.id)}
        <Entry text={textOf(thought)} onclick={() => onchoose(thought.id)}>
          <Status status={thought.status} />
          {#if thought.ballot}· {progress(thought)}{/if}
        </Entry>
      {/each}
    </ol>
    <a class="aside" href="/journal">{label('ideas.journal')}</a>
  </section>
{/if}

<style>
  section {
    margin-block: 0.5rem 2rem;
  }

  .own:not(:has(:global(li))) {
    display: none;
  }

  h2 {
    margin-bottom: 0.5rem;
  }
</style>
