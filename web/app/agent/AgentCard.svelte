<!-- The selected agent, and its part in the thought in the light. -->
<script lang="ts">
  import type { Agent, Thought } from '../api/types';
  import Seat from '../thought/Seat.svelte';
  import { claimOf, seatOf } from '../thought/seat';
  import { CATEGORIES, rounded, signed } from '../words';
  import Orb from './Orb.svelte';

  let { agent, thought, onclose }: { agent: Agent; thought: Thought | undefined; onclose: () => void } =
    $props();

  const instinct = $derived(thought?.scores?.[agent.id]);
  const seat = $derived(thought?.ballot && seatOf(thought.ballot, agent.id));
  const claim = $derived(thought?.ballot && claimOf(thought.ballot, agent.id));
</script>

<section aria-label="Selected agent">
  <header>
    <Orb hue={agent.hue} />
    <h2>{agent.name}</h2>
    <button class="quiet-button" onclick={onclose}>Close</button>
  </header>
  <p class="voice">“{agent.want}”</p>
  <p class="aside">
    {CATEGORIES[agent.category].one} · standing {rounded(agent.standing)} ·
    <a href="/roster#{agent.id}">its persona</a>
  </p>
  {#if seat}
    <footer><Seat agent={agent.id} {seat} {instinct} sway={thought?.sway ?? []} /></footer>
  {:else if thought?.author === agent.id}
    <footer>
      This is its own daydream, so it has no vote. {#if claim}It {claim.open ? 'claims' : 'claimed'}
        {signed(claim.stance)}.{/if}
    </footer>
  {:else if instinct !== undefined}
    <footer>
      Its instinct on this thought is {signed(instinct)}.{thought?.ballot ? ' It has no seat.' : ''}
    </footer>
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: 0.5rem;
    padding: 1rem;
    border: 1px solid var(--line);
    border-radius: 0.875rem;
    background: var(--raised);
    box-shadow: 0 1rem 3rem #000a;
  }

  header {
    display: flex;
    align-items: center;
    gap: 0.7rem;
  }

  h2 {
    flex: 1;
    font-size: 1.0625rem;
    font-weight: 600;
  }

  footer {
    margin-top: 0.25rem;
    padding-top: 0.75rem;
    border-top: 1px solid var(--line);
    font-size: 0.875rem;
  }
</style>
