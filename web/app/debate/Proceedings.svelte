<!-- The debate on a thought's page: watched if it is under way, and otherwise set out in full. -->
<script lang="ts">
  import type { Debate } from '../api/types';
  import Allowance from './Allowance.svelte';
  import Chamber from './Chamber.svelte';
  import Leaning from './Leaning.svelte';
  import Transcript from './Transcript.svelte';

  let { debate, isLive }: { debate: Debate; isLive: boolean } = $props();

  // Whoever watched it keeps their place in it when it ends.
  let watched = $state(false);
  $effect(() => {
    if (isLive) watched = true;
  });
</script>

<section aria-label="The debate">
  <header>
    <h2 class="eyebrow">The debate</h2>
    {#if !isLive}<a class="aside" href="#committee">Go to the votes</a>{/if}
  </header>
  {#if isLive || watched}
    <Chamber {debate} {isLive} />
  {:else}
    <Transcript {debate} />
    <h3 class="eyebrow">Where it left the committee</h3>
    <Leaning {debate} />
    <Allowance {debate} />
  {/if}
</section>

<style>
  section {
    --tail-height: clamp(15rem, 100svh - 29.5rem, 40rem);
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75rem;
  }

  header {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }

  h3 {
    margin-top: 1rem;
  }

  @media (width >= 52rem) {
    a {
      display: none;
    }
  }
</style>
