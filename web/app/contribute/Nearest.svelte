<!-- The agent on the roster whose taste is most like the draft's, and whether the draft adds anything to it. -->
<script lang="ts">
  import { api } from '../api/client';
  import type { AgentDetail, Neighbour } from '../api/types';
  import Scatter from './Scatter.svelte';

  interface Props {
    ours: { name: string; scores: number[] };
    nearest: Neighbour;
    redundancy: number;
  }
  let { ours, nearest, redundancy }: Props = $props();

  const known = $state<Record<string, AgentDetail>>({});
  const id = $derived(nearest.agent);
  const name = $derived(known[id]?.name ?? id);
  // Rounded down, so that 0.799 does not show as the 0.80 that it falls short of.
  const shown = $derived((Math.floor(nearest.correlation * 100 + 1e-6) / 100).toFixed(2).replace('-', '−'));

  $effect(() => {
    if (known[id]) return;
    // Should this fail, its id stands in for its name.
    api.agent(id).then(
      (agent) => (known[agent.id] = agent),
      () => {},
    );
  });
</script>

<section aria-labelledby="nearest">
  <div>
    <h3 id="nearest" class="eyebrow">Nearest on the roster</h3>
    <a href="/roster/{id}" dir="auto">{name}</a>
    <p class="voice" dir="auto">{known[id]?.want}</p>
    <p class="verdict">
      {#if nearest.correlation >= redundancy}
        <strong class="fault">Redundant.</strong> Their scores correlate {shown}. Weigh something else, to
        bring that under {redundancy}.
      {:else}
        <strong>A voice of its own.</strong> Their scores correlate {shown}, and {redundancy} or more would be redundant.
      {/if}
    </p>
    <p class="aside">A larger dot is more thoughts. A twin would lie along the dashed line.</p>
  </div>
  <Scatter {ours} theirs={{ name, scores: nearest.scores }} />
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    gap: 1rem 1.5rem;
    padding-top: 1.25rem;
    border-top: 1px solid var(--line);
  }

  div {
    flex: 1 1 14rem;
  }

  a {
    font: 1.375rem/1.5 var(--serif);
  }

  .verdict {
    margin-block: 0.75rem 0.5rem;
  }
</style>
