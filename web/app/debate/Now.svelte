<!-- What a debate is waiting for at this moment. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Debate } from '../api/types';
  import { label } from '../label';
  import { countdown } from '../words';
  import { awaited, phaseOf } from './progress';

  let { debate }: { debate: Debate } = $props();

  const detail = $derived.by(() => {
    const { phase, resumes_at, speaking } = debate;
    if (resumes_at === null) return awaited(speaking.map(live.nameOf));
    const time = countdown(Math.max(0, resumes_at - live.now));
    return label(phase === 'quiet' ? 'debate.voting_in' : 'debate.resumes_in', { time });
  });
</script>

<p>
  <strong>{phaseOf(debate)}</strong>
  <span>{detail}</span>
</p>

<style>
  /* Always two lines tall, so that nothing beneath it jumps. */
  p {
    display: grid;
    grid-template: 1.3rem 1.3rem / 0.5rem minmax(0, 1fr);
    align-items: center;
    column-gap: 0.7rem;
    font-size: 0.875rem;

    &::before {
      content: '';
      height: 0.5rem;
      border-radius: 50%;
      background: var(--gold);
      box-shadow: 0 0 0.5rem var(--gold);
    }
  }

  strong {
    color: var(--gold);
    font-weight: 600;
  }

  span {
    grid-column: 2;
    overflow: hidden;
    color: var(--soft);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
