<!-- All that is known of one thought, live until it ends. -->
<script lang="ts">
  import { api } from '../api/client';
  import { follow } from '../api/follow.svelte';
  import Proceedings from '../debate/Proceedings.svelte';
  import { underWay } from '../debate/progress';
  import Announcer from '../thought/Announcer.svelte';
  import Byline from '../thought/Byline.svelte';
  import Committee from '../thought/Committee.svelte';
  import Instincts from '../thought/Instincts.svelte';
  import Readings from '../thought/Readings.svelte';
  import Scores from '../thought/Scores.svelte';
  import Verdict from '../thought/Verdict.svelte';
  import { progress, signed, textOf } from '../words';
  import NotFound from './NotFound.svelte';

  let { id }: { id: string } = $props();

  const followed = follow(() => id);
  const { thought, refusal } = $derived(followed);
  // Without the typical values the readings still stand, only unmarked.
  const features = api.about().then(
    ({ features }) => features,
    () => [],
  );
</script>

{#if thought}
  {const { ballot, debate, scores, readings, total } = $derived(thought)}
  <article>
    <header class="columns">
      <div>
        <p class="aside">No. {id} · <Byline {thought} /></p>
        <h1 class={['visitors', { long: textOf(thought).length > 140 }]} dir="auto">{textOf(thought)}</h1>
      </div>
      <div class="card"><Verdict {thought} /></div>
    </header>
    {#if debate}
      <div class="columns">
        <Proceedings {debate} isLive={underWay(thought) !== undefined} />
        {#if ballot}<Committee {ballot} {thought} />{/if}
      </div>
    {:else if ballot}
      <Committee {ballot} {thought} />
    {/if}
    <div class="columns">
      {#if scores}
        <section>
          <h2 class="eyebrow">Every agent’s instinct</h2>
          <p class="aside">
            {progress({ ...thought, ballot: null })}{total === null ? '' : `; ${signed(total)} in all`}.
            {ballot ? 'Those in bold had a seat.' : ''}
          </p>
          <div class="plot"><Instincts {scores} /></div>
          <Scores {scores} seats={ballot?.seats ?? []} />
        </section>
      {/if}
      {#if readings}
        <section>
          <h2 class="eyebrow">How it was read</h2>
          <p class="aside">Instincts come from readings like these. A tick marks what is typical.</p>
          {#await features then features}<Readings {readings} {features} />{/await}
        </section>
      {/if}
    </div>
    <p><a href="/">Give the mind a thought of your own</a></p>
  </article>
  <Announcer {thought} />
{:else if refusal?.code === 'not_found'}
  <NotFound lead={refusal.message} />
{:else}
  <article><p role="status" class={{ fault: refusal }}>{refusal?.message ?? 'Loading…'}</p></article>
{/if}

<style>
  article {
    display: grid;
    gap: 2.5rem;
    max-width: 66rem;
    margin-inline: auto;
    padding: clamp(1.5rem, 5vw, 4rem) var(--gutter) 5rem;
  }

  .columns {
    display: grid;
    align-items: start;
    gap: 2rem 3rem;

    @media (width >= 52rem) {
      grid-template-columns: 1fr 23rem;
    }
  }

  h1 {
    margin-top: 0.5rem;
    font: 360 clamp(1.75rem, 4.5vw, 2.75rem) / 1.15 var(--serif);
    letter-spacing: -0.02em;
    white-space: pre-line;

    &.long {
      font-size: clamp(1.25rem, 3vw, 1.5rem);
      line-height: 1.35;
      letter-spacing: 0;
    }
  }

  .card {
    padding: 1.25rem;
    border: 1px solid var(--line);
    border-radius: 0.875rem;
  }

  section > p,
  .plot {
    margin-bottom: 1rem;
  }
</style>
