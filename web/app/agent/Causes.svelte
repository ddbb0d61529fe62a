<!-- The features behind one agent's natural score, each a bar to the left or right of nought. -->
<script lang="ts">
  import { api } from '../api/client';
  import { label } from '../label';
  import { featureName, rounded, signed } from '../words';

  let { thought, agent }: { thought: string; agent: string } = $props();

  const LONGEST_POINTS = 6;

  const id = $derived(thought);
  const asked = $derived(api.causes(id));
  const reach = (points: number) => `${Math.min(Math.abs(points) / LONGEST_POINTS, 1) * 50}%`;
</script>

{#await asked}
  <p class="aside">{label('page.loading')}</p>
{:then causes}
  <dl>
    {#each causes[agent] ?? [] as { feature, points, above_typical } (feature)}
      <dt>
        {featureName(feature)}
        <span class="aside">{label(above_typical ? 'agent.above' : 'agent.below')}</span>
      </dt>
      <dd>
        <span class="track"><span class={{ against: points < 0 }} style:width={reach(points)}></span></span>
        {signed(rounded(points))}
      </dd>
    {/each}
  </dl>
  <p class="aside">{label('agent.causes_note')}</p>
{:catch refusal}
  <p class="fault">{refusal.message}</p>
{/await}

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: center;
    gap: 0.4rem 0.75rem;
    line-height: 1.25;
  }

  .aside {
    display: block;
  }

  dd {
    display: grid;
    grid-template-columns: 1fr 2.75rem;
    align-items: center;
    font-weight: 600;
    text-align: right;
  }

  .track {
    position: relative;
    height: 0.4rem;
    border-radius: 0.2rem;
    background: var(--line);
    forced-color-adjust: none;

    span {
      position: absolute;
      inset: 0 auto 0 50%;
      border-radius: 0 0.2rem 0.2rem 0;
      background: var(--for);
    }

    .against {
      transform: scaleX(-1);
      transform-origin: left;
      background: var(--against);
    }
  }
</style>
