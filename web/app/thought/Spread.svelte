<!-- Scores or stances from -10 to 10, one dot an agent. -->
<script lang="ts">
  import { label } from '../label';
  import { split } from '../words';

  let { dots }: { dots: { value: number; colour: string }[] } = $props();

  const STEP = 16;
  const TALLEST = 110;

  const stacked = $derived(
    dots.map((dot, index) => ({
      ...dot,
      level: dots.slice(0, index).filter(({ value }) => value === dot.value).length,
    })),
  );
  const levels = $derived(Math.max(1, ...stacked.map(({ level }) => level)));
  const rise = $derived(Math.min(11, TALLEST / levels));
  const height = $derived(levels * rise + 13);
</script>

<div role="img" aria-label={split(dots.map(({ value }) => value))}>
  <svg viewBox="{-10.5 * STEP} {-height} {21 * STEP} {height + 2}">
    {#each stacked as { value, level, colour }, index (index)}
      <circle cx={value * STEP} cy={-8 - level * rise} r="5" fill={colour} />
    {/each}
    <path d="M{-10.5 * STEP} 1H{10.5 * STEP}" />
  </svg>
  <div class="scale aside">
    <span>−10 {label('side.against')}</span><span>0</span><span>{label('side.for')} +10</span>
  </div>
</div>

<style>
  svg {
    display: block;
    max-width: 30rem;
  }

  circle {
    stroke: var(--night);
  }

  path {
    stroke: var(--line);
  }

  .scale {
    max-width: 30rem;
    display: grid;
    grid-template-columns: 1fr auto 1fr;

    :last-child {
      text-align: right;
    }
  }
</style>
