<script lang="ts">
  import type { Status } from '../api/types';
  import { STATUSES } from '../words';

  let { status }: { status: Status } = $props();
</script>

<span class={status}>{STATUSES[status]}</span>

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
