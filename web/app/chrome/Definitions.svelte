<!-- Named things, each with an optional value and a meaning. -->
<script lang="ts">
  let { rows }: { rows: { name: string; value?: string | number; meaning: string }[] } = $props();
</script>

<dl>
  {#each rows as { name, value, meaning } (name)}
    <div>
      <dt><code>{name}</code> <span>{value}</span></dt>
      <dd>{meaning}</dd>
    </div>
  {/each}
</dl>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 18rem), 1fr));
    column-gap: 2rem;
    padding: 0.5rem 0;
    border-top: 1px solid var(--line);
    font-size: 0.875rem;
  }

  dt {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1rem;
  }

  span {
    color: var(--gold);
  }

  dd {
    color: var(--mist);
  }
</style>
