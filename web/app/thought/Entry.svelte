<!-- A thought in a list: a button that puts it in the light, over one line about it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { text, onclick, children }: { text: string; onclick: () => void; children: Snippet } = $props();
</script>

<li>
  <button {onclick}>
    <span class="visitors" dir="auto">{text}</span>
    <span class="aside">{@render children()}</span>
  </button>
</li>

<style>
  li {
    border-top: 1px solid var(--line);
  }

  button {
    width: 100%;
    display: grid;
    gap: 0.2em;
    padding: 0.7em 0;
    font-size: 1.0625rem;
    text-align: start;

    &:hover {
      color: var(--gold);
    }
  }

  .visitors {
    --lines: 2;
    font: 400 1em/1.3 var(--serif);
  }
</style>
