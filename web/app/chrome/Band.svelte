<!-- The foot of the observatory, where no agent can draw. A narrow screen keeps most links behind a button. -->
<script lang="ts">
  import { label } from '../label';
  import Pulse from './Pulse.svelte';

  const PAGES = ['roster', 'contribute', 'about', 'map', 'terms', 'privacy'] as const;
</script>

<footer>
  <Pulse />
  <nav aria-label={label('band.site')}>
    <a href="/journal">{label('band.journal')}</a>
    <button popovertarget="pages">{label('band.more')}</button>
    <div id="pages" popover>
      {#each PAGES as page (page)}<a href="/{page}">{label(`band.${page}`)}</a>{/each}
    </div>
  </nav>
</footer>

<style>
  footer {
    position: sticky;
    z-index: 3;
    bottom: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    padding: 0 calc(var(--gutter) - 0.75rem) env(safe-area-inset-bottom) var(--gutter);
    border-top: 1px solid var(--line);
    background: var(--night);
  }

  nav {
    display: flex;
    color: var(--soft);
    font-size: var(--small);
  }

  a,
  button {
    display: block;
    min-height: 2.75rem;
    align-content: center;
    padding-inline: 0.75rem;
    border-radius: 0.75rem;
    outline-offset: -4px;
    text-decoration: none;
  }

  div {
    inset: auto 0.5rem calc(3.25rem + env(safe-area-inset-bottom)) auto;
    min-width: 11rem;
    border: 1px solid var(--edge);
    border-radius: 0.875rem;
    background: var(--raised);
    color: inherit;
  }

  @media (width >= 48rem) {
    button {
      display: none;
    }

    div {
      display: contents;
    }
  }
</style>
