<script lang="ts">
  import type { About } from '../api/types';

  let { features }: { features: About['features'] } = $props();
</script>

<details>
  <summary>The {features.length} features that it can weigh</summary>
  <p class="aside">
    An agent scores a thought’s features, never its words. Each weight, from −20 to 20, multiplies how far a
    reading is from typical, and the sum is held between −10 and 10.
  </p>
  <dl>
    {#each features as { name, meaning, typical } (name)}
      <div>
        <dt><code>{name}</code></dt>
        <dd class="aside">{meaning} Typically {typical.toFixed(2)}.</dd>
      </div>
    {/each}
  </dl>
</details>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr));
    gap: 0.6rem 1.5rem;
    margin-top: 0.75rem;
  }
</style>
