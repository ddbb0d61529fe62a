<!-- Measures the room that the mind has, and shows it there as a field or as text. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Staged } from '../stage/beats';
  import Field from './Field.svelte';
  import { frameOf } from './geometry';
  import { surveyOf } from './survey';
  import TextView from './TextView.svelte';
  import { Wheel } from './wheel';

  interface Props {
    lit: Staged | undefined;
    asText: boolean;
    onchoose: (idea: string) => void;
  }
  let { lit, asText, onchoose }: Props = $props();

  /** The least that the field is laid out in, however large the visitor's type. */
  const LEAST = { width: 320, height: 380 };

  const canPaint = document.createElement('canvas').getContext('2d') !== null;
  const wheel = new Wheel();
  let width = $state(0);
  let height = $state(0);

  // The field grows with the page's type, so that a wall shows it larger and not emptier.
  const unit = $derived(
    Math.min(
      parseFloat(getComputedStyle(document.documentElement).fontSize) / 16,
      width / LEAST.width,
      height / LEAST.height,
    ),
  );
  const count = $derived(live.scorers.length);
  const frame = $derived(frameOf({ width: width / unit, height: height / unit }, count));
  const survey = $derived(surveyOf(wheel.arrange(live.scorers), live.thoughts, lit, frame.berths.length));
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  {#if unit > 0 && count > 0}
    {#if asText || !canPaint}<TextView {survey} {onchoose} />{:else}<Field
        {frame}
        {unit}
        {survey}
        {lit}
        {onchoose}
      />{/if}
  {/if}
</div>

<style>
  div {
    position: relative;
    height: 100%;
  }
</style>
