<!-- The centre of the field: the thought in the light and where it stands, or else the welcome. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { phaseOf, underWay } from '../debate/progress';
  import { label } from '../label';
  import type { Staged } from '../stage/beats';
  import Status from '../thought/Status.svelte';
  import { progress, textOf } from '../words';
  import type { Size } from './geometry';

  interface Props {
    thought: Staged | undefined;
    size: Size;
    onopen: (id: string) => void;
  }
  let { thought, size, onopen }: Props = $props();

  const debate = $derived(thought && underWay(thought));
  const figures = $derived(!thought?.ballot ? 'instincts' : thought.ballot.open ? 'claims' : 'votes');
</script>

<div class="heart" style:width="{size.width}px" style:height="{size.height}px">
  {#if thought}
    <button onclick={() => onopen(thought.id)}>
      {#key thought.id}
        <span class={['words', 'visitors', { long: textOf(thought).length > 44 }]} dir="auto">
          {textOf(thought)}
        </span>
      {/key}
      <span class={['status', { ended: thought.beat === 'ended' }]}>
        {#if debate}{phaseOf(debate)}{:else}<Status status={thought.status} />{/if}
      </span>
      <span class="beneath visitors">{progress(thought) || thought.explanation}</span>
      {#if thought.scores}<span class="key">{label(`heart.${figures}`)}</span>{/if}
      <span class="open">{label(debate ? 'heart.listen' : 'heart.why')}</span>
    </button>
  {:else}
    <p class="welcome">
      {label('heart.title')}<br /><em>{label('heart.opinions', { count: live.scorers.length })}</em>
    </p>
    <p class="beneath">{label('heart.prompt')}</p>
  {/if}
</div>

<style>
  .heart,
  button {
    display: flex;
    flex-direction: column;
    justify-content: center;
    align-items: center;
    text-align: center;
  }

  .heart {
    container-type: size;
    position: absolute;
    translate: -50% -50%;
    pointer-events: none;
  }

  button {
    max-width: 100%;
    border-radius: 12px;
    pointer-events: auto;
  }

  .welcome {
    margin-bottom: 0.2em;
    font: 340 min(15cqw, 32cqh) / 1 var(--serif);
    letter-spacing: -0.025em;

    em {
      color: var(--gold);
      font-style: normal;
    }
  }

  .words {
    --lines: 3;
    flex: none;
    font: 400 max(16px, min(8.5cqw, 18cqh)) / 1.15 var(--serif);
    letter-spacing: -0.01em;
    text-wrap: balance;
    animation: appear 0.5s;

    &.long {
      font-size: max(15px, min(6.6cqw, 14cqh));
    }
  }

  .status {
    margin-top: 4cqh;
    font-size: max(13px, 8cqh);
    font-weight: 600;
    line-height: 1.3;

    &.ended {
      font-size: max(16px, 12cqh);
    }
  }

  .beneath,
  .key,
  .open {
    --lines: 2;
    color: var(--mist);
    font-size: max(12px, 7.5cqh);
    line-height: 1.3;
    text-wrap: balance;
  }

  .key {
    margin-top: 3cqh;
    font-size: max(11px, 6cqh);
  }

  /* Only a narrow screen keeps the panel out of sight, and there the way to it takes the key's line. */
  .open {
    display: none;
    margin-top: 4px;
    padding: 2px 12px;
    border: 1px solid #f5d78466;
    border-radius: 12px;
    color: var(--gold);
  }

  @media (width < 60rem) {
    .open {
      display: block;
    }

    .key {
      display: none;
    }
  }
</style>
