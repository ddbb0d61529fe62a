<script lang="ts">
  import Band from './chrome/Band.svelte';
  import Notices from './chrome/Notices.svelte';
  import Observatory from './observatory/Observatory.svelte';
</script>

<div>
  <a class="quiet-button" href="#content">Skip to the content</a>
  <Band />
  <Notices />
  <main id="content"><Observatory /></main>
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
