<!-- An idea on the rim. It is sized in the field's pixels, which the field scales. -->
<script lang="ts">
  import type { Thought } from '../api/types';
  import Status from '../thought/Status.svelte';
  import { textOf } from '../words';
  import type { Box } from './geometry';

  let { idea, box, brief, onclick }: { idea: Thought; box: Box; brief: boolean; onclick: () => void } =
    $props();
</script>

<button
  class={['marker', { brief, live: idea.ended_at === null }]}
  style:translate="{box.x - box.width / 2}px {box.y - box.height / 2}px"
  style:width="{box.width}px"
  style:height="{box.height}px"
  {onclick}
>
  <span class="visitors" dir="auto">{textOf(idea)}</span>
  <small><Status status={idea.status} /></small>
</button>

<style>
  button {
    --lines: 2;
    position: absolute;
    display: grid;
    align-content: center;
    gap: 2px;
    padding-inline: 12px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: #10131f;
    color: var(--soft);
    font: 400 15px/1.15 var(--serif);
    text-align: start;
    animation: appear 0.6s;

    &.brief {
      --lines: 1;
      padding-inline: 10px;
      font-size: 14px;
    }

    &.live {
      border-color: #f5d78466;
      background: var(--raised);
      box-shadow: 0 0 24px #f5d78418;
      color: var(--paper);
    }

    &:hover {
      border-color: var(--gold);
    }
  }

  small {
    color: var(--mist);
    font: 11px/1.2 var(--sans);
  }

  .live small {
    color: var(--gold);
  }
</style>
