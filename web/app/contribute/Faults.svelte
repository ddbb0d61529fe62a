<!-- The faults that the editor marks, in words. Each leads to its place. -->
<script lang="ts">
  import type { Fault } from '../api/types';

  let { faults, onpick }: { faults: Fault[]; onpick: (fault: Fault) => void } = $props();
</script>

<!-- The server puts code between backticks. -->
{#snippet prose(text: string)}
  {#each text.split('`') as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}
{/snippet}

<ul aria-label="Faults">
  {#each faults as fault, index (index)}
    <li>
      <button onclick={() => onpick(fault)}>
        <span class="place">Line {fault.line}<span class="unseen">, column {fault.column}:</span></span>
        <span>{@render prose(fault.message)}</span>
        {#if fault.help}<span class="aside">{@render prose(fault.help)}</span>{/if}
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    overflow-y: auto;
    max-height: 14rem;
    padding-bottom: 0.4rem;
  }

  button {
    position: relative;
    display: grid;
    grid-template-columns: 3.5rem 1fr;
    align-items: baseline;
    width: 100%;
    padding: 0.4rem 1rem;
    outline-offset: -2px;
    text-align: left;

    &:hover {
      background: var(--line);
    }
  }

  .place {
    color: var(--alarm);
    font-size: var(--small);
  }

  .aside {
    grid-column: 2;
  }
</style>
