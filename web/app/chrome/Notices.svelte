<!-- What a visitor must know before believing the page. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import { seed } from '../api/seed';
  import { label } from '../label';

  const megabytes = (bytes: number) => Math.round(bytes / 1e6);
  const models = $derived(live.mind?.models);
</script>

<div role="status">
  {#if live.link === 'lost'}
    <p class="fault">{label('notice.lost')}</p>
  {:else if live.link === 'crowded'}
    <p class="crowded">{seed.copy?.crowded}</p>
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
          <progress aria-label={label('notice.download')} value={models.done_bytes} max={models.total_bytes}
          ></progress>
          {label('notice.megabytes', {
            done: megabytes(models.done_bytes),
            total: megabytes(models.total_bytes),
          })}
        </span>
      {/if}
      <span>{label('notice.wait')}</span>
    </p>
  {/if}
  {#if live.mind?.scripted}
    <p>{label('notice.scripted')}</p>
  {/if}
</div>

<style>
  p {
    padding: 0 var(--gutter) 0.25rem;
    font-size: 0.75rem;

    &:not(.fault) {
      color: var(--mist);
    }

    &.crowded {
      color: var(--gold);
    }

    @media (width >= 60rem) {
      padding-block: 0.15rem;
      font-size: var(--small);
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
