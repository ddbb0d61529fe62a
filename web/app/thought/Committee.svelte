<script lang="ts">
  import type { Ballot, Thought } from '../api/types';
  import { label } from '../label';
  import Seat from './Seat.svelte';
  import { seatOf } from './seat';

  let { ballot, thought }: { ballot: Ballot; thought: Thought } = $props();

  const rows = $derived(
    ballot.seats
      .map((agent) => {
        const seat = seatOf(ballot, agent)!;
        const vote = seat.state === 'revealed' ? seat.vote : undefined;
        return { agent, seat, instinct: vote?.natural ?? thought.scores?.[agent], rank: vote?.stance ?? -11 };
      })
      .sort((a, b) => b.rank - a.rank),
  );
  const dissenter = $derived(rows.find(({ agent }) => agent === ballot.dissent));
</script>

<section aria-label={label('committee.label')}>
  {#if dissenter}
    <section class="dissent">
      <h3 class="eyebrow">{label('committee.dissent')}</h3>
      <Seat {...dissenter} sway={thought.sway} />
    </section>
  {/if}

  <section>
    <h3 class="eyebrow">{label(dissenter ? 'committee.rest' : 'committee.title', { count: rows.length })}</h3>
    <ul class={{ open: ballot.open }}>
      {#each rows.filter((row) => row !== dissenter) as row (row.agent)}
        <li><Seat {...row} sway={thought.sway} /></li>
      {/each}
    </ul>
    {#if rows.some(({ seat }) => seat.claim)}
      <p class="aside">
        {label('committee.claims')}
        {#if ballot.votes.some(({ anchor, natural }) => anchor !== natural)}{label('committee.anchors')}{/if}
      </p>
    {/if}
  </section>
</section>

<style>
  h3 {
    margin-bottom: 0.75rem;
  }

  p {
    margin-top: 0.75rem;
  }

  .dissent {
    margin-bottom: 1.5rem;
    padding: 0.9rem 1rem 1rem;
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--raised);
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr));
    gap: 1rem 3rem;

    &.open {
      row-gap: 0.45rem;
    }
  }
</style>
