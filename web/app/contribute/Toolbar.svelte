<!-- The draft's file name, and what can be done with the whole of it. -->
<script lang="ts">
  import type { Drafts } from './drafts.svelte';

  let { drafts, onreplace }: { drafts: Drafts; onreplace: (source: string) => void } = $props();

  /** What the last reset threw away. A phone has no key for undo. */
  let discarded = $state<string>();
  const edited = $derived(drafts.source !== drafts.example.source);

  function resetOrRestore() {
    const next = edited ? drafts.example.source : discarded!;
    discarded = edited ? drafts.source : undefined;
    onreplace(next);
  }

  function download() {
    const href = URL.createObjectURL(new Blob([drafts.source], { type: 'text/markdown' }));
    Object.assign(document.createElement('a'), { href, download: drafts.fileName }).click();
    URL.revokeObjectURL(href);
  }
</script>

<div>
  <code>{drafts.fileName}</code>
  {#if edited || discarded !== undefined}
    <button class="quiet-button" onclick={resetOrRestore}>{edited ? 'Reset' : 'Undo reset'}</button>
  {/if}
  <button class="quiet-button" onclick={download}>Download</button>
</div>

<style>
  div {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.5rem 0.6rem 0.5rem 1rem;
    border-bottom: 1px solid var(--line);
  }

  code {
    flex: 1;
    overflow: hidden;
    color: var(--mist);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
