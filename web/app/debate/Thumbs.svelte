<!-- A run of thumbs, up and down, on as few lines as they need. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Turn } from '../api/types';
  import { label } from '../label';

  let { turns }: { turns: Turn[] } = $props();
</script>

<li class="aside">
  {#each turns as { number, speaker, stance } (number)}
    <span id="turn-{number}">
      <svg
        class={{ down: stance < 0 }}
        viewBox="0 0 16 16"
        role="img"
        aria-label={label(stance < 0 ? 'turn.thumb_down' : 'turn.thumb_up')}
      >
        <path
          d="M1 7h2.5v7H1zM4.5 7l3-6c1.5 0 2.2 1 2 2.2L9 6h4.5c1 0 1.7.9 1.4 1.9l-1.3 5c-.2.7-.7 1.1-1.4 1.1H4.5z"
        />
      </svg>
      {live.nameOf(speaker)}
    </span>
  {/each}
</li>

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem;
  }

  span {
    display: flex;
    align-items: center;
    gap: 0.35rem;
    padding: 0.1rem 0.6rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    color: var(--soft);
    scroll-margin: 3rem;
    animation: appear 0.5s;

    &:target {
      border-color: var(--gold);
    }
  }

  svg {
    width: 0.8rem;
    fill: var(--for);

    &.down {
      fill: var(--against);
      rotate: 180deg;
    }
  }
</style>
