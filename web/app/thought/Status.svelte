<script lang="ts">
  import type { Status } from '../api/types';
  import { label } from '../label';

  let { status }: { status: Status } = $props();
</script>

<span class={status}>{label(`status.${status}`)}</span>

<style>
  span {
    font-weight: 600;
  }

  .graduated {
    color: var(--for);
  }

  .abandoned {
    color: var(--against);
  }
</style>
