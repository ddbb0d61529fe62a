<!-- A page for reading: a title, a lead and a column. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    lead: string;
    wide?: boolean;
    children: Snippet;
  }
  let { title, lead, wide = false, children }: Props = $props();
</script>

<div class={['sheet', { wide }]}>
  <h1>{title}</h1>
  <p class="lead">{lead}</p>
  {@render children()}
</div>

<style>
  .sheet {
    max-width: 48rem;
    margin-inline: auto;
    padding: clamp(2rem, 6vw, 4.5rem) var(--gutter) 6rem;

    &.wide {
      max-width: 72rem;
    }

    :global(h2) {
      margin: 3rem 0 0.75rem;
      font: 400 1.75rem/1.2 var(--serif);
      letter-spacing: -0.01em;
    }

    > :global(h2 ~ p) {
      margin-bottom: 1rem;
      color: var(--soft);
      font-size: 1rem;
    }
  }

  h1 {
    font: 340 clamp(2.5rem, 7vw, 3.75rem) / 1.05 var(--serif);
    letter-spacing: -0.025em;
  }

  .lead {
    max-width: 40rem;
    margin: 0.75rem 0 2.5rem;
    color: var(--mist);
    font-size: 1.125rem;
  }
</style>
