<!-- Every natural score, as a dot in its agent's hue. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { HUES } from '../colour';
  import Spread from './Spread.svelte';

  let { scores }: { scores: Record<string, number> } = $props();

  const dots = $derived(
    Object.entries(scores).map(([id, value]) => ({ value, colour: HUES[live.agent(id)?.hue ?? 'calm'] })),
  );
</script>

<Spread {dots} />
