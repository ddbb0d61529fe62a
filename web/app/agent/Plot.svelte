<!-- One figure of an agent's, and the steps by which it got there. -->
<script lang="ts">
  import { label } from '../label';
  import { dateOf } from '../words';

  interface Props {
    name: string;
    /** Times and values, oldest first. */
    points: [number, number][];
    now: number | undefined;
    format: (value: number) => string;
  }
  let { name, points, now, format }: Props = $props();

  const values = $derived(points.map(([, value]) => value));
  const [low, high] = $derived([Math.min(...values), Math.max(...values)]);
  const [first, last] = $derived([points[0], points.at(-1)]);
  const line = $derived.by(() => {
    if (!first || !last) return '';
    // The last value is given the last tenth, so that it has a length too.
    const across = (time: number) => (90 * (time - first[0])) / (last[0] - first[0] || 1);
    const down = (value: number) => (high === low ? 50 : 90 - (75 * (value - low)) / (high - low));
    return `M0 ${down(first[1])}${points.map(([time, value]) => `H${across(time)}V${down(value)}`).join('')}H100`;
  });
</script>

<figure>
  <figcaption>{name} <b>{now === undefined ? '' : format(now)}</b></figcaption>
  {#if first && last}
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={label('agent.plot', {
        name,
        since: dateOf(first[0]),
        first: format(first[1]),
        last: format(last[1]),
        low: format(low),
        high: format(high),
      })}
    >
      <path class="area" d="{line}V100H0Z" />
      <path class="line" d={line} />
    </svg>
    <p class="aside">
      <span>{dateOf(first[0])}</span>
      {#if high > low}<span>{format(low)} – {format(high)}</span>{/if}
    </p>
  {:else}
    <p class="aside">{label('agent.no_history')}</p>
  {/if}
</figure>

<style>
  figcaption,
  p {
    display: flex;
    justify-content: space-between;
    gap: 1rem;
  }

  b {
    font-weight: 600;
  }

  svg {
    display: block;
    width: 100%;
    height: 2.5rem;
  }

  .area {
    fill: var(--hue);
    opacity: 0.12;
  }

  .line {
    fill: none;
    stroke: var(--hue);
    stroke-width: 1.5;
    vector-effect: non-scaling-stroke;
  }

  @media (forced-colors: active) {
    .line {
      stroke: CanvasText;
    }
  }
</style>
