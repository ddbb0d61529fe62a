<!-- Two agents' scores for the same thoughts. Twins would lie along the diagonal. -->
<script lang="ts">
  import { stanceColour } from '../colour';
  import { signed } from '../words';
  import { points } from './figures';

  interface Scorer {
    name: string;
    scores: number[];
  }
  let { ours, theirs }: { ours: Scorer; theirs: Scorer } = $props();

  const HALF = 100;

  const dots = $derived(points(ours.scores, theirs.scores));
  const reach = $derived(Math.max(3, ...[...ours.scores, ...theirs.scores].map(Math.abs)));
  const step = $derived(HALF / (reach + 0.75));
  const fullest = $derived(Math.max(...dots.map(({ count }) => count)));
</script>

<div
  role="img"
  aria-label="A scatter plot of the scores of {ours.name} against those of {theirs.name}, for the same thoughts."
>
  <span class="aside up" dir="auto">{ours.name}</span>
  <svg viewBox="{-HALF} {-HALF} {2 * HALF} {2 * HALF}">
    <path d="M{-HALF} 0H{HALF}M0 {-HALF}V{HALF}" />
    <path class="twin" d="M{-HALF} {HALF}L{HALF} {-HALF}" />
    {#each dots as dot (dot.key)}
      <circle
        cx={dot.theirs * step}
        cy={-dot.ours * step}
        r={Math.max(1.5, 0.6 * step * Math.sqrt(dot.count / fullest))}
        fill={stanceColour(dot.ours)}
      />
    {/each}
    {#each [-reach, reach] as end (end)}
      <text x={end * step} y="12" text-anchor={end < 0 ? 'start' : 'end'}>{signed(end)}</text>
      <text x="-5" y={3 - end * step} text-anchor="end">{signed(end)}</text>
    {/each}
  </svg>
  <span class="aside across" dir="auto">{theirs.name}</span>
</div>

<style>
  div {
    display: grid;
    grid-template: var(--side) auto / auto var(--side);
    gap: 0.25rem;

    --side: 13rem;

    @media (width < 32rem) {
      --side: min(20rem, 100vw - 4rem);
    }
  }

  span {
    overflow: hidden;
    text-align: center;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .up {
    writing-mode: vertical-rl;
    rotate: 180deg;
  }

  .across {
    grid-column: 2;
  }

  svg {
    border: 1px solid var(--line);
    border-radius: 0.5rem;
    background: var(--raised);
  }

  path {
    stroke: var(--edge);
    stroke-width: 0.5;
  }

  .twin {
    stroke-dasharray: 3 3;
  }

  text {
    fill: var(--mist);
    font-size: 10px;
  }
</style>
