<!-- How the draft stands. A screen reader hears of a change in the answer, and not of each check. -->
<script lang="ts">
  import type { Fault } from '../api/types';
  import { counted } from '../words';
  import type { Progress } from './rehearsal';

  /** `faults` is undefined until the first answer. */
  let { progress, faults }: { progress: Progress; faults?: Fault[] } = $props();
</script>

<div>
  <p role="status">
    {#if 'why' in progress}
      <span class={{ fault: progress.state === 'refused' }}>{progress.why}</span>
    {:else if faults?.[0]}
      <span class="fault">{counted(faults.length, 'fault')}</span>
      <span class="unseen">Line {faults[0].line}: {faults[0].message.replaceAll('`', '')}</span>
    {:else if faults}
      <span class="sound">No faults</span>
    {/if}
  </p>
  {#if progress.state === 'checking'}<span class="aside">Checking…</span>{/if}
</div>

<style>
  div {
    position: relative;
    display: flex;
    justify-content: space-between;
    min-height: 2.5rem;
    padding: 0.6rem 1rem;
    border-top: 1px solid var(--line);
    color: var(--soft);
    font-size: var(--small);
  }

  .sound {
    color: var(--for);
  }
</style>
