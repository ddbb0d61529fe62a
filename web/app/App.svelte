<!-- Links are plain page loads, so the address is read once and the browser keeps the history. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import Band from './chrome/Band.svelte';
  import Notices from './chrome/Notices.svelte';
  import About from './pages/About.svelte';
  import Contribute from './pages/Contribute.svelte';
  import Journal from './pages/Journal.svelte';
  import NotFound from './pages/NotFound.svelte';
  import Observatory from './pages/Observatory.svelte';
  import Permalink from './pages/Permalink.svelte';
  import Roster from './pages/Roster.svelte';
  import SiteMap from './pages/SiteMap.svelte';
  import type { Path } from './pages/table';

  const VIEWS: Record<string, Component> = {
    '/': Observatory,
    '/journal': Journal,
    '/roster': Roster,
    '/contribute': Contribute,
    '/about': About,
    '/map': SiteMap,
  } satisfies Record<Path, Component>;

  const View = VIEWS[location.pathname] ?? NotFound;
  const thoughtId = /^\/t\/(\d+)$/.exec(location.pathname)?.[1];
</script>

<div>
  <a class="quiet-button" href="#content">Skip to the content</a>
  <Band />
  <Notices />
  <main id="content">
    {#if thoughtId}<Permalink id={thoughtId} />{:else}<View />{/if}
  </main>
</div>

<style>
  div {
    display: flex;
    flex-direction: column;
    min-height: 100svh;
  }

  main {
    position: relative;
    flex: 1;
  }

  a {
    position: absolute;
    inset: 0.75rem auto auto 0.75rem;
    background: var(--night);

    &:not(:focus) {
      translate: 0 -5rem;
    }
  }
</style>
