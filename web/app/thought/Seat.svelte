<!-- One member of a committee: sealed while the ballot is open, then its vote and its reason. -->
<script lang="ts">
  import AgentName from '../agent/AgentName.svelte';
  import type { Thought } from '../api/types';
  import { label } from '../label';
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

  const notes = $derived.by(() => {
    const { claim } = seat;
    const vote = seat.state === 'revealed' ? seat.vote : undefined;
    return [
      // While the ballot is open a claim takes the instinct's place, so that each seat keeps to one line.
      instinct !== undefined && !claim?.open && label('seat.instinct', { score: signed(instinct) }),
      vote && vote.anchor !== vote.natural && label('seat.anchor', { stance: signed(vote.anchor) }),
      claim && label(claim.open ? 'seat.claims' : 'seat.claimed', { stance: signed(claim.stance) }),
      seat.state !== 'revealed' && label(`seat.${seat.state}`),
    ].filter(Boolean);
  });
</script>

<div class="seat">
  {#if seat.state === 'revealed'}
    <span class="unseen">{label('seat.voted')}</span>
    <Stance stance={seat.vote.stance} />
  {:else}
    <span class="envelope {seat.state}"></span>
  {/if}
  <div>
    <p class="who">
      <strong><AgentName id={agent} /></strong>
      <span class="aside">
        {notes.join(' · ')}
      </span>
    </p>
    {#if seat.state === 'revealed' && seat.vote.rationale}
      <blockquote class="voice" dir="auto">{seat.vote.rationale}</blockquote>
    {:else if seat.state === 'revealed'}
      <p class="aside">{label('seat.no_reason')}</p>
    {:else if seat.state === 'blocked'}
      <p class="aside">{seat.why}</p>
    {/if}
    {#if seat.state === 'revealed'}<Sway links={sway.filter(({ on }) => on === agent)} />{/if}
  </div>
</div>

<style>
  .seat {
    position: relative;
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
  }

  .sealed {
    border-color: var(--paper);
    background: var(--paper) content-box;
    padding: 3px;
  }
</style>
