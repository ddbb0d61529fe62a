<!-- Where a thought stands, or how it ended. -->
<script lang="ts">
  import type { Thought } from '../api/types';
  import { outcomeColour, stanceColour } from '../colour';
  import { label } from '../label';
  import { signed } from '../words';
  import Line from './Line.svelte';
  import Spread from './Spread.svelte';
  import Stakes from './Stakes.svelte';
  import Status from './Status.svelte';
  import Tally from './Tally.svelte';

  let { thought }: { thought: Thought } = $props();

  const { status, ballot, explanation, amendment, outcome, stakes } = $derived(thought);
  const colour = $derived(outcomeColour(status));
</script>

<div class="verdict">
  <p class="headline">
    <Status {status} />
    {#if colour && ballot?.total != null}<span>{signed(ballot.total)}</span>{/if}
  </p>
  {#if colour && ballot?.total != null && ballot.needed !== null}
    <Tally total={ballot.total} needed={ballot.needed} maximum={ballot.maximum} {colour} />
  {:else if status === 'answered' && ballot}
    <Spread dots={ballot.votes.map(({ stance }) => ({ value: stance, colour: stanceColour(stance) }))} />
  {/if}
  {#if explanation}<p class="explanation">{explanation}</p>{/if}
  {#if status === 'scored'}<p class="explanation"><Line id={thought.id} /></p>{/if}
  {#if amendment}
    <p class="explanation">
      {label('verdict.amendment', amendment)}
    </p>
  {/if}
  {#if outcome}
    <p class="explanation">{label(`verdict.${outcome}`)}</p>
  {/if}
  {#if stakes.length > 0}<Stakes {stakes} />{/if}
</div>

<style>
  .verdict {
    display: grid;
    gap: 0.4rem;
  }

  .headline {
    display: flex;
    justify-content: space-between;
    font-size: 1.375rem;
    line-height: 1.2;
    letter-spacing: -0.015em;
  }

  .explanation {
    color: var(--soft);
  }
</style>
