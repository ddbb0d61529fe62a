<!-- Where the seats say that they stand, one pip each, from most against to most for. -->
<script lang="ts">
  import { flip } from 'svelte/animate';
  import { prefersReducedMotion } from 'svelte/motion';
  import { live } from '../api/live.svelte';
  import type { Debate } from '../api/types';
  import { stanceColour } from '../colour';
  import { label } from '../label';
  import { signed } from '../words';
  import { leaningOf, sidesOf } from './progress';

  let { debate }: { debate: Debate } = $props();

  const pips = $derived(debate.positions.toSorted((a, b) => a.stands - b.stands));
  const sides = $derived(sidesOf(debate));
</script>

<div role="img" aria-label={label('debate.leaning', { leaning: leaningOf(debate) })}>
  <div class="pips">
    {#each pips as { agent, stands } (agent)}
      <span
        class={{ undecided: stands === 0 }}
        title="{live.nameOf(agent)} {signed(stands)}"
        style:--stance={stanceColour(stands)}
        animate:flip={{ duration: prefersReducedMotion.current ? 0 : 600 }}
      ></span>
    {/each}
  </div>
  <div class="sides aside">
    <span><b>{sides.against}</b> {label('side.against')}</span>
    <span><b>{sides.undecided}</b> {label('side.undecided')}</span>
    <span><b>{sides.for}</b> {label('side.for')}</span>
  </div>
</div>

<style>
  .pips {
    display: flex;
    gap: 0.5%;
    forced-color-adjust: none;

    span {
      flex: 1;
      height: 0.5rem;
      border: 1px solid var(--stance);
      border-radius: 0.25rem;
      transition:
        background-color 0.6s,
        border-color 0.6s;

      &:not(.undecided) {
        background: var(--stance);
      }
    }
  }

  .sides {
    display: flex;
    justify-content: space-between;
    margin-top: 0.25rem;
  }

  b {
    color: var(--paper);
    font-size: 1rem;
    font-weight: 600;
  }
</style>
