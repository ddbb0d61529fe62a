<!-- Lines for a shell, which wrap between words and not at the hyphens of an option. -->
<script lang="ts">
  let { lines }: { lines: string[] } = $props();

  const pieces = $derived(lines.join('\n').split(/(\s)/));
</script>

<pre><code
    >{#each pieces as piece, index (index)}{#if index % 2}{piece}{:else}<span>{piece}</span>{/if}{/each}</code
  ></pre>

<style>
  pre {
    max-width: 46rem;
    margin-top: 0.6rem;
  }

  span {
    display: inline-block;
  }
</style>
