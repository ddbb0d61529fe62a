<!-- What was read from a thought, against what is typical. -->
<script lang="ts">
  import type { About } from '../api/types';
  import { featureName } from '../words';

  let { readings, features }: { readings: Record<string, number>; features: About['features'] } = $props();

  const along = (name: string, value: number) => `${name === 'valence' ? 50 + 50 * value : 100 * value}%`;
</script>

<dl>
  {#each Object.entries(readings) as [name, value] (name)}
    {const feature = $derived(features.find((feature) => feature.name === name))}
    <dt title={feature?.meaning}>{featureName(name)}</dt>
    <dd>
      <span class="track">
        <span class="reading" style:width={along(name, value)}></span>
        {#if feature}<span class="typical" style:left={along(name, feature.typical)}></span>{/if}
      </span>
      {value.toFixed(2).replace('-', '−')}
    </dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.2rem 1rem;
    color: var(--soft);
    font-size: var(--small);
  }

  dd {
    display: grid;
    grid-template-columns: 1fr 2.75rem;
    align-items: center;
    text-align: right;
  }

  .track {
    position: relative;
    height: 3px;
    background: var(--line);
  }

  .reading {
    position: absolute;
    inset: 0 auto 0 0;
    background: #8ab4f4;
  }

  .typical {
    position: absolute;
    inset-block: -3px;
    border-left: 1px solid var(--paper);
  }
</style>
