<!-- What the figures on the roster mean. -->
<script lang="ts">
  const TERMS = {
    Standing: 'Won by being right about how ideas turn out, and lost by being wrong.',
    Divergence: 'How often its vote was not what it had claimed, over 90 days. A reversal changed sides.',
    Drift: 'How far its weights have moved from those that were written for it. The limit is 0.2.',
    Protected: 'It cannot be pruned, and always keeps enough standing to act.',
  };
</script>

<dl class="aside">
  {#each Object.entries(TERMS) as [term, meaning] (term)}
    <div>
      <dt>{term}</dt>
      <dd>{meaning}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 14rem), 1fr));
    gap: 0.6rem 2rem;
  }

  dt {
    color: var(--paper);
    font-weight: 600;
  }
</style>
