<!-- Every natural score as a dot in its agent's hue, and by name those who got no seat. -->
<script lang="ts">
  import AgentName from '../agent/AgentName.svelte';
  import { live } from '../api/live.svelte';
  import { HUES } from '../colour';
  import { label } from '../label';
  import { signed } from '../words';
  import Spread from './Spread.svelte';

  let { scores, seats }: { scores: Record<string, number>; seats: string[] | undefined } = $props();

  const dots = $derived(
    Object.entries(scores).map(([id, value]) => ({ value, colour: HUES[live.agent(id)?.hue ?? 'calm'] })),
  );
  const unseated = $derived(Object.entries(scores).filter(([id]) => !seats?.includes(id)));
  const values = $derived([...new Set(unseated.map(([, score]) => score))].sort((a, b) => b - a));
  let open = $state(false);
</script>

<section>
  <h3 class="eyebrow">{label('instincts.title')}</h3>
  <Spread {dots} />
  {#if unseated.length > 0}
    <details bind:open>
      <summary>
        {label(seats ? 'instincts.unseated' : 'instincts.everyone', { count: unseated.length })}
      </summary>
      {#if open}
        <dl>
          {#each values as value (value)}
            <dt>{signed(value)}</dt>
            <dd>
              {#each unseated.filter(([, score]) => score === value) as [id] (id)}<AgentName {id} />{/each}
            </dd>
          {/each}
        </dl>
      {/if}
    </details>
  {/if}
  <p class="aside">{label('instincts.hint')}</p>
</section>

<style>
  h3 {
    margin-bottom: 0.75rem;
  }

  summary {
    padding-block: 0.75rem;
    color: var(--soft);
    font-size: 0.875rem;
  }

  dl {
    display: grid;
    grid-template-columns: 2rem 1fr;
    gap: 0.3rem 1rem;
    margin-bottom: 0.75rem;
    font-size: 0.875rem;
    line-height: 1.5rem;
  }

  dt {
    font-weight: 600;
    text-align: right;
  }

  dd {
    display: flex;
    flex-wrap: wrap;
    column-gap: 0.9rem;
    color: var(--soft);
  }
</style>
