<!-- What a visitor must know before believing the page. -->
<script lang="ts">
  import { live } from '../api/live.svelte';

  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  const models = $derived(live.mind?.models);
</script>

<div role="status">
  {#if live.link === 'lost'}
    <p class="fault">The mind is out of reach, so this page is not live. It will reconnect by itself.</p>
  {/if}
  {#if live.mind?.trouble}
    <p class="fault">{live.mind.trouble}</p>
  {/if}
  {#if models?.state === 'failed'}
    <p class="fault">{models.message}</p>
  {:else if models?.state === 'loading'}
    <p>
      {models.message}
      {#if models.total_bytes > 0}
        <span aria-live="off">
          <progress aria-label="Models downloaded" value={models.done_bytes} max={models.total_bytes}
          ></progress>
          {megabytes(models.done_bytes)} of {megabytes(models.total_bytes)} MB
        </span>
      {/if}
      <span>Thoughts sent now will wait their turn.</span>
    </p>
  {/if}
  {#if live.mind?.scripted}
    <p>A scripted world: no real model reads or votes here.</p>
  {/if}
</div>

<style>
  p {
    padding: 0.3rem var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--raised);
    font-size: var(--small);
    text-align: center;

    &:not(.fault) {
      color: var(--soft);
    }
  }

  span {
    display: inline-block;
    margin-left: 0.75rem;
  }

  progress {
    width: 8rem;
    margin-right: 0.5rem;
    vertical-align: middle;
    accent-color: var(--gold);
  }
</style>
