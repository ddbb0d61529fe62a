<!-- How much onlookers may still say about a thought. -->
<script lang="ts">
  import type { Debate } from '../api/types';

  let { debate }: { debate: Debate } = $props();
</script>

{#if debate.allowance > 0}
  <p class="aside">
    Onlookers’ allowance for speaking: {debate.allowance_left} of {debate.allowance} left.
  </p>
{/if}
