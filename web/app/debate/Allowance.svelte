<!-- How much onlookers may still say about a thought. -->
<script lang="ts">
  import type { Debate } from '../api/types';
  import { label } from '../label';

  let { debate }: { debate: Debate } = $props();
</script>

{#if debate.allowance > 0}
  <p class="aside">
    {label('debate.allowance', { left: debate.allowance_left, allowance: debate.allowance })}
  </p>
{/if}
