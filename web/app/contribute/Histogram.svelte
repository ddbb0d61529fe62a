<!-- How many thoughts got each score. The scores that would interest the agent stand on a lighter ground. -->
<script lang="ts">
  import { stanceColour } from '../colour';
  import { signed } from '../words';
  import { bins, type Scored } from './figures';

  let { ideas, interest }: { ideas: Scored[]; interest: number } = $props();

  const columns = $derived(bins(ideas));
  const tallest = $derived(Math.max(...columns.map(({ count }) => count)));
  const inWords = $derived(
    columns.flatMap(({ score, count }) => (count > 0 ? `${count} at ${signed(score)}` : [])).join(', '),
  );
</script>

<div role="img" aria-label="Thoughts by score: {inWords}.">
  <div class="plot">
    {#each columns as { score, count } (score)}
      <div class={['column', { keen: Math.abs(score) >= interest }]}>
        {#if count > 0}<span>{count}</span>{/if}
        <div
          class="bar"
          style:height={count > 0 ? `max(2px, ${(100 * count) / tallest}%)` : 0}
          style:background={stanceColour(score)}
        ></div>
      </div>
    {/each}
    <span class="zone against eyebrow">Interested</span>
    <span class="zone for eyebrow">Interested</span>
  </div>
  <div class="scale aside">
    {#each columns as { score } (score)}<span>{score % 5 === 0 ? signed(score) : ''}</span>{/each}
  </div>
</div>

<style>
  .plot,
  .scale {
    position: relative;
    display: grid;
    grid-template-columns: repeat(21, minmax(0, 1fr));
    white-space: nowrap;
  }

  .plot {
    border-bottom: 1px solid var(--edge);
  }

  .column {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: end;
    height: 9.5rem;
    padding-top: 2.75rem;
    color: var(--soft);
    font-size: 0.625rem;

    > * {
      flex: none;
    }
  }

  .keen {
    border-top: 1px solid var(--raised);
    background: var(--raised);
  }

  .bar {
    width: 76%;
    border-radius: 0.2rem 0.2rem 0 0;
    transition: height 0.3s;
    forced-color-adjust: none;
  }

  .zone {
    position: absolute;
    top: 0.4rem;
  }

  .against {
    left: 0.6rem;
  }

  .for {
    right: 0.6rem;
  }

  .scale {
    margin-top: 0.2rem;

    span {
      display: flex;
      justify-content: center;
    }
  }
</style>
