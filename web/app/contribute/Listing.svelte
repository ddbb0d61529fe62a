<!-- A file, whole, to read or to copy. -->
<script lang="ts">
  let { name, text }: { name: string; text: string } = $props();

  let copying = $state<Promise<void>>();
</script>

<figure>
  <figcaption>
    <code>{name}</code>
    <span class="aside" role="status">
      {#if copying}
        {#await copying then}Copied{:catch}The browser refused. Select the text instead.{/await}
      {/if}
    </span>
    <!-- A page served over plain HTTP from another machine has no clipboard. -->
    {#if isSecureContext}
      <button class="quiet-button" onclick={() => (copying = navigator.clipboard.writeText(text))}>
        Copy<span class="unseen"> {name}</span>
      </button>
    {/if}
  </figcaption>
  <pre><code>{text}</code></pre>
</figure>

<style>
  figure {
    margin-bottom: 0.75rem;
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--raised);
  }

  figcaption {
    display: flex;
    align-items: center;
    gap: 0.75rem;
    padding: 0.5rem 0.6rem 0.5rem 1.1rem;
    border-bottom: 1px solid var(--line);
    color: var(--mist);
  }

  .aside {
    flex: 1;
    text-align: right;
  }

  button {
    position: relative;
  }

  figure pre {
    border: 0;
  }
</style>
