<!-- Named figures about an agent, one a line. -->
<script lang="ts">
  let { facts }: { facts: Record<string, string | number> } = $props();
</script>

<dl class="aside">
  {#each Object.entries(facts) as [name, value] (name)}
    <dt>{name}</dt>
    <dd>{value}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: 5.5rem 1fr;
  }

  dd {
    color: var(--soft);
  }
</style>
