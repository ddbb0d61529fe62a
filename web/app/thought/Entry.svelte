<!-- A thought in a list: a link to its page, over one line about it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { id, text, children }: { id: string; text: string; children: Snippet } = $props();
</script>

<li>
  <a href="/t/{id}">
    <span class="visitors" dir="auto">{text}</span>
    <span class="aside">{@render children()}</span>
  </a>
</li>

<style>
  li {
    border-top: 1px solid var(--line);
  }

  a {
    display: grid;
    gap: 0.2em;
    padding: 0.7em 0;
    font-size: var(--entry-size, 1.0625rem);
    text-decoration: none;
  }

  .visitors {
    --lines: 2;
    font: 400 1em/1.3 var(--serif);
  }
</style>
