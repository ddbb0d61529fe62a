<!-- Who scored a thought what, with the seated in bold. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { signed } from '../words';

  let { scores, seats }: { scores: Record<string, number>; seats: string[] } = $props();

  const values = $derived([...new Set(Object.values(scores))].sort((a, b) => b - a));
</script>

<dl>
  {#each values as value (value)}
    <dt>{signed(value)}</dt>
    <dd>
      {#each Object.keys(scores).filter((id) => scores[id] === value) as id (id)}
        <a href="/roster#{id}" class={{ seated: seats.includes(id) }}>
          {live.nameOf(id)}{#if seats.includes(id)}<span class="unseen">, seated</span>{/if}
        </a>
      {/each}
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 2rem 1fr;
    gap: 0.3rem 1rem;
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
    color: var(--mist);
  }

  a {
    position: relative;
    text-decoration: none;
  }

  .seated {
    color: var(--paper);
    font-weight: 650;
  }
</style>
