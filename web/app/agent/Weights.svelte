<!-- What an agent weighs now, beside what its author wrote. -->
<script lang="ts">
  import type { AgentDetail } from '../api/types';
  import { featureName, signed } from '../words';

  let { agent }: { agent: AgentDetail } = $props();

  const rows = $derived(
    Object.keys({ ...agent.authored, ...agent.values })
      .map((name) => ({ name, now: agent.values[name] ?? 0, written: agent.authored[name] ?? 0 }))
      .sort((a, b) => Math.abs(b.now) - Math.abs(a.now)),
  );
</script>

<table class="aside">
  <thead>
    <tr>
      {#each ['Weighs', 'Written', 'Now'] as title (title)}<th class="eyebrow" scope="col">{title}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as { name, now, written } (name)}
      <tr>
        <th scope="row">{featureName(name)}</th>
        <td>{signed(written)}</td>
        <td class={['now', { drifted: now !== written }]}>{signed(now)}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    border-collapse: collapse;
    text-align: right;
  }

  th,
  td {
    padding: 0;

    &:first-child {
      text-align: left;
    }
  }

  tbody th {
    font-weight: 400;
  }

  .now {
    color: var(--paper);
  }

  .drifted {
    color: var(--gold);
    font-weight: 600;
  }
</style>
