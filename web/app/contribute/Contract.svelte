<!-- The contract's text, which is fetched when it is unfolded. -->
<script lang="ts">
  import address from '../../../wit/agent.wit?url';
  import Listing from './Listing.svelte';

  let open = $state(false);

  async function load(): Promise<string> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(response.statusText);
    return response.text();
  }
</script>

<details bind:open>
  <summary>Read the contract</summary>
  {#if open}
    {#await load()}
      <p class="aside">Loading…</p>
    {:then text}
      <div><Listing name="agent.wit" {text} /></div>
    {:catch}
      <p class="fault" role="alert">The contract did not load. Reload the page to try again.</p>
    {/await}
  {/if}
</details>

<style>
  /* Its lines are longer than the column, so it takes the margins too where there are any. */
  div {
    margin-inline: min(0rem, (100% - min(58rem, 100vw - 3 * var(--gutter))) / 2);
  }

  summary {
    padding-block: 0.75rem;
  }
</style>
