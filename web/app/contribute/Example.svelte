<!-- One of the repository's example agents, with its cases. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Listing from './Listing.svelte';

  let { id, title, children }: { id: string; title: string; children: Snippet } = $props();

  const FILES = import.meta.glob<string>('./*.{md,toml}', {
    base: '../../../examples/markdown',
    query: '?raw',
    import: 'default',
    eager: true,
  });
</script>

{#snippet listing(name: string)}
  <Listing {name} text={FILES[`./${name}`]!} />
{/snippet}

<section {id}>
  <h3>{title}</h3>
  <p>{@render children()}</p>
  {@render listing(`${id}.md`)}
  <details>
    <summary class="aside">Its cases<span class="unseen">, for {id}</span></summary>
    {@render listing(`${id}.cases.toml`)}
  </details>
</section>

<style>
  h3 {
    margin-top: 2rem;
    font-size: 1.0625rem;
    font-weight: 600;
  }

  p {
    margin: 0.25rem 0 1rem;
    color: var(--soft);
    font-size: 1rem;
  }

  summary {
    padding-block: 0.2rem 0.6rem;
  }
</style>
