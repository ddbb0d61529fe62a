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
    color: #80ff9e;
  }

  /* The ramp's own red is too dark to read on the night. */
  .abandoned {
    color: #ff8577;
  }
</style>
