<!-- The arguments from earlier thoughts that seats brought with them. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Recollection } from '../api/types';
  import { label } from '../label';
  import { percent, signed } from '../words';

  let { recalled }: { recalled: Recollection[] } = $props();
</script>

<ul class="aside">
  {#each recalled as { agent, thought, by, nearness, shift }, index (index)}
    <li>
      {label('debate.memory', { name: live.nameOf(agent), by: live.nameOf(by), nearness: percent(nearness) })}
      {#if shift !== 0}{label('debate.memory_shift', { shift: signed(shift) })}{/if}
      <a href="/t/{thought}">{label('debate.memory_link', { id: thought })}</a>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.4rem;
  }
</style>
