<script lang="ts">
  import { type Example, EXAMPLES } from './examples';

  let { chosen, onpick }: { chosen: Example; onpick: (example: Example) => void } = $props();
</script>

<div role="group" aria-label="Start from">
  <span class="eyebrow" aria-hidden="true">Start from</span>
  {#each EXAMPLES as example (example.id)}
    <button class="quiet-button" aria-pressed={example === chosen} onclick={() => onpick(example)}>
      {example.title}
    </button>
  {/each}
</div>
<p class="aside">{chosen.gist}</p>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4rem;
  }

  span {
    margin-right: 0.4rem;

    @media (width < 28rem) {
      width: 100%;
    }
  }

  button[aria-pressed='true'] {
    border-color: var(--gold);
    color: var(--gold);

    @media (forced-colors: active) {
      border: 3px solid Highlight;
    }
  }

  p {
    margin-block: 0.6rem 0.9rem;
  }
</style>
