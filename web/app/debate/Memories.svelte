<!-- The arguments from earlier thoughts that seats brought with them. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Recollection } from '../api/types';
  import { percent, signed } from '../words';

  let { recalled }: { recalled: Recollection[] } = $props();
</script>

<ul class="aside">
  {#each recalled as { agent, thought, by, nearness, shift }, index (index)}
    <li>
      <strong>{live.nameOf(agent)}</strong> remembered what {live.nameOf(by)} argued on
      <a href="/t/{thought}">thought No.&nbsp;{thought}</a>, which is {percent(nearness)} alike.
      {#if shift !== 0}That moved its starting point by {signed(shift)}.{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.4rem;
  }

  strong {
    color: var(--paper);
    font-weight: 600;
  }
</style>
