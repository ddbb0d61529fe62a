<!-- The centre of the field: the thought in the light and where it stands, or else the invitation. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { phaseOf, underWay } from '../debate/progress';
  import type { Staged } from '../stage/beats';
  import Status from '../thought/Status.svelte';
  import { progress, textOf } from '../words';
  import type { Size } from './geometry';

  let { thought, size }: { thought: Staged | undefined; size: Size } = $props();

  const debate = $derived(thought && underWay(thought));
</script>

<div class="heart" style:width="{size.width}px" style:height="{size.height}px">
  {#if thought}
    {#key thought.id}
      <p class={['words', 'visitors', { long: textOf(thought).length > 70 }]} dir="auto">{textOf(thought)}</p>
    {/key}
    <p class={['status', { ended: thought.beat === 'ended' }]}>
      {#if debate}<strong>{phaseOf(debate)}</strong>{:else}<Status status={thought.status} />{/if}
    </p>
    <p class="beneath visitors">{progress(thought) || thought.explanation}</p>
  {:else if live.scorers.length > 0}
    <p class="invitation">One mind,<br /><em>{live.scorers.length} opinions.</em></p>
    <p class="beneath">Give it a thought, and watch it decide.</p>
  {/if}
</div>

<style>
  .heart {
    container-type: inline-size;
    position: absolute;
    inset: 0;
    margin: auto;
    display: flex;
    flex-direction: column;
    justify-content: center;
    text-align: center;
    pointer-events: none;
  }

  .invitation {
    margin-bottom: 0.2em;
    font: 340 15cqw/1 var(--serif);
    letter-spacing: -0.025em;
    animation: appear 1.2s;

    em {
      color: var(--gold);
      font-style: normal;
    }
  }

  .words {
    --lines: 3;
    flex: none;
    font: 400 max(1rem, 8cqw) / 1.15 var(--serif);
    letter-spacing: -0.01em;
    text-wrap: balance;
    animation: appear 0.5s;

    &.long {
      --lines: 4;
      font-size: max(0.9375rem, 6.2cqw);
    }
  }

  .status {
    margin-top: 3.5cqw;
    font-size: max(0.8125rem, 4cqw);

    strong {
      font-weight: 600;
    }

    &.ended {
      font-size: max(1rem, 6cqw);
    }
  }

  .beneath {
    --lines: 3;
    min-height: 1.3em;
    font-size: max(0.75rem, 4.2cqw);
    line-height: 1.3;
    color: var(--mist);
    text-wrap: balance;
  }

  @media (forced-colors: active) {
    .heart {
      forced-color-adjust: none;
      color: var(--paper);
    }
  }
</style>
