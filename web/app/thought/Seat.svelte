<!-- One member of a committee: sealed while the ballot is open, then its vote and its reason. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Thought } from '../api/types';
  import { signed } from '../words';
  import type { Seat } from './seat';
  import Stance from './Stance.svelte';
  import Sway from './Sway.svelte';

  interface Props {
    agent: string;
    seat: Seat;
    instinct: number | undefined;
    sway: Thought['sway'];
  }
  let { agent, seat, instinct, sway }: Props = $props();

  const STATES = {
    thinking: 'thinking',
    sealed: 'vote sealed',
    declined: 'declined to vote',
    blocked: 'could not vote',
  };

  const notes = $derived.by(() => {
    const { claim } = seat;
    const vote = seat.state === 'revealed' ? seat.vote : undefined;
    return [
      // While the ballot is open a claim takes the instinct's place, so that each seat keeps to one line.
      instinct !== undefined && !claim?.open && `instinct ${signed(instinct)}`,
      vote && vote.anchor !== vote.natural && `anchor ${signed(vote.anchor)}`,
      claim && `${claim.open ? 'claims' : 'claimed'} ${signed(claim.stance)}`,
      seat.state !== 'revealed' && STATES[seat.state],
    ].filter(Boolean);
  });
</script>

<div class="seat">
  {#if seat.state === 'revealed'}
    <Stance stance={seat.vote.stance} />
  {:else}
    <span class="envelope {seat.state}"></span>
  {/if}
  <div>
    <p class="who">
      <strong>{live.nameOf(agent)}</strong>
      <span class="aside">
        {notes.join(' · ')}
      </span>
    </p>
    {#if seat.state === 'revealed' && seat.vote.rationale}
      <blockquote class="voice" dir="auto">{seat.vote.rationale}</blockquote>
    {:else if seat.state === 'revealed'}
      <p class="aside">No reason is on record.</p>
    {:else if seat.state === 'blocked'}
      <p class="aside">{seat.why}</p>
    {/if}
    {#if seat.state === 'revealed'}<Sway links={sway.filter(({ on }) => on === agent)} />{/if}
  </div>
</div>

<style>
  .seat {
    display: grid;
    grid-template-columns: 2.125rem 1fr;
    gap: 0.8rem;
  }

  .who {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    column-gap: 0.75rem;
  }

  strong {
    font-weight: 600;
  }

  .envelope {
    width: 1.125rem;
    height: 1.125rem;
    margin: 0.15rem auto;
    border: 1.5px solid var(--edge);
    border-radius: 50%;
  }

  .thinking {
    border: 1.5px dotted var(--soft);
    animation: breathe 2s infinite;
  }

  .sealed {
    border-color: var(--paper);
    background: var(--paper) content-box;
    padding: 3px;
  }
</style>
