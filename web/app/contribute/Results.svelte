<!-- What an agent made of the built-in thoughts. -->
<script lang="ts">
  import type { Trial } from '../api/types';
  import { percent } from '../words';
  import { extremes, type Scored, type Thresholds } from './figures';
  import Firing from './Firing.svelte';
  import Histogram from './Histogram.svelte';
  import Nearest from './Nearest.svelte';
  import Quotes from './Quotes.svelte';

  let { run, thresholds }: { run: Trial; thresholds: Thresholds } = $props();

  const { agent, ideas, nearest } = $derived(run);
  const fired = $derived(ideas.filter(({ fired }) => fired));
  const scored = $derived(ideas.filter((idea): idea is Scored => idea.score !== null));
  const interested = $derived(scored.filter(({ score }) => Math.abs(score) >= thresholds.interest));
</script>

{#snippet share(title: string, count: number, meaning: string)}
  <div>
    <dt class="eyebrow">{title}</dt>
    <dd><b>{percent(count / ideas.length)}</b> <span class="aside">{count} {meaning}</span></dd>
  </div>
{/snippet}

<dl>
  {@render share('Fires', fired.length, 'set off its trigger')}
  {#if agent.kind === 'scorer'}
    {@render share('Interested', interested.length, `score ${thresholds.interest} or more from nought`)}
  {/if}
</dl>

{#if agent.kind === 'scorer'}
  <Histogram ideas={scored} interest={thresholds.interest} />
  <div class="pair">
    <Quotes title="Hates most" ideas={extremes(scored, -1)} />
    <Quotes title="Loves most" ideas={extremes(scored, 1)} />
  </div>
  {#if nearest}
    <Nearest
      ours={{ name: agent.name, scores: scored.map(({ score }) => score) }}
      {nearest}
      redundancy={thresholds.redundancy}
    />
  {:else}
    <p class="aside">
      No agent can be compared with it. That takes scores which differ from thought to thought.
    </p>
  {/if}
{:else}
  <Firing {ideas} />
  <Quotes title="Wakes for" ideas={fired.slice(0, 6)} />
  <p class="aside">A region gives no scores, so there are none to plot or to compare.</p>
{/if}

<style>
  dl,
  .pair {
    display: grid;
    gap: 1.25rem 1.5rem;
  }

  dl {
    grid-template-columns: 1fr 1fr;
  }

  .pair {
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
  }

  dd b {
    display: block;
    font: 400 2rem/1.2 var(--serif);
  }
</style>
