<!-- One turn in words, with the move that was made in it. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Turn } from '../api/types';
  import { HUES } from '../colour';
  import { label } from '../label';
  import { signed } from '../words';
  import Claim from './Claim.svelte';

  let { turn, causes }: { turn: Turn; causes: Turn[] } = $props();

  const { number, speaker, form, round, to, text, cost, stance, moved_from } = $derived(turn);
</script>

<li
  id="turn-{number}"
  class={{ response: form === 'answer' || form === 'reply' }}
  style:--hue={HUES[live.agent(speaker)?.hue ?? 'calm']}
>
  <div class="who">
    <p>
      <strong>{live.nameOf(speaker)}</strong>
      <span class="aside">
        {form === 'reconsideration' ? label('turn.reconsidered', { round }) : label(`form.${form}`)}
        {#if to}{label('turn.to', { name: live.nameOf(to) })}{/if}
        {#if cost > 0}· {label('turn.cost', { cost })}{/if}
      </span>
    </p>
    <Claim {stance} />
  </div>
  {#if text}<blockquote class="voice visitors" dir="auto">“{text}”</blockquote>{/if}
  {#if moved_from !== null}
    <p class="move aside">
      <b>{label('turn.moved', { from: signed(moved_from), to: signed(stance) })}</b>
      {#each causes as cause, index (cause.number)}
        {index === 0 ? label('turn.moved_by') : ','}
        <a href="#turn-{cause.number}">
          {label('turn.cause', { name: live.nameOf(cause.speaker), form: label(`form.${cause.form}`) })}
        </a>
      {:else}
        {label('turn.reflection')}
      {/each}
    </p>
  {/if}
</li>

<style>
  li {
    padding-left: 0.75rem;
    border-left: 2px solid var(--hue);
    scroll-margin: 3rem;
    animation: appear 0.5s;

    &.response {
      margin-left: 1.25rem;
    }

    &:target {
      background: color-mix(in srgb, var(--hue) 12%, transparent);
    }
  }

  .who {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.75rem;
    margin-bottom: 0.1rem;
  }

  strong {
    margin-right: 0.2rem;
    color: var(--hue);
    font-weight: 600;
  }

  b {
    font-weight: 600;
  }

  .move {
    margin-top: 0.2rem;

    b {
      color: var(--gold);
    }
  }
</style>
