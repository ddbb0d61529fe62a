<script lang="ts">
  import Sheet from '../chrome/Sheet.svelte';
  import { PAGES } from './table';

  const PARTS: { path?: string; name: string; purpose: string }[] = [
    ...PAGES,
    {
      name: 'A thought’s page',
      purpose: 'Its scores, debate, votes and reasons. Reached from the observatory or the journal.',
    },
    {
      path: '/api/v1/openapi.json',
      name: 'API',
      purpose: 'Everything on this site as data, described in OpenAPI.',
    },
  ];
</script>

<Sheet title="Map" lead="Every part of this site, and what it is for.">
  <dl>
    {#each PARTS as { path, name, purpose } (name)}
      <div>
        <dt>
          {#if path}<a href={path}>{name}</a>{:else}{name}{/if}
        </dt>
        <dd>{purpose}</dd>
      </div>
    {/each}
  </dl>
</Sheet>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    padding: 0.9rem 0;
    border-top: 1px solid var(--line);
  }

  dt {
    flex: 0 0 12rem;
    font: 400 1.375rem/1.4 var(--serif);
  }

  dd {
    flex: 1 1 20rem;
    color: var(--mist);
  }
</style>
