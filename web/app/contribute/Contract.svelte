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
      <Listing name="agent.wit" {text} />
    {:catch}
      <p class="fault" role="alert">The contract did not load. Reload the page to try again.</p>
    {/await}
  {/if}
</details>
