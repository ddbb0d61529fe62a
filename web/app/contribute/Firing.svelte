<!-- One dot for each thought, lit where the trigger fires. -->
<script lang="ts">
  import type { TriedIdea } from '../api/types';

  let { ideas }: { ideas: TriedIdea[] } = $props();

  const ACROSS = 26;
</script>

<svg viewBox="-0.5 -0.5 {ACROSS} {Math.ceil(ideas.length / ACROSS)}" aria-hidden="true">
  {#each ideas as { fired }, index (index)}
    <circle class={{ fired }} cx={index % ACROSS} cy={Math.floor(index / ACROSS)} r={fired ? 0.36 : 0.12} />
  {/each}
</svg>

<style>
  circle {
    fill: var(--edge);
  }

  .fired {
    fill: var(--gold);

    @media (forced-colors: active) {
      fill: CanvasText;
    }
  }
</style>
