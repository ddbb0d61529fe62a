<!-- The top of every page. -->
<script lang="ts">
  import { PAGES } from './pages';
  import Pulse from './Pulse.svelte';
</script>

<header>
  <a class="wordmark" href="/">Human<span>42</span></a>
  <div class="pulse"><Pulse /></div>
  <nav aria-label="Site">
    {#each PAGES as { path, name } (path)}
      <a href={path} aria-current={path === location.pathname ? 'page' : undefined}>{name}</a>
    {/each}
  </nav>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 1.75rem;
    padding: 0.75rem var(--gutter) 0.6rem;
    border-bottom: 1px solid var(--line);
  }

  a {
    text-decoration: none;
  }

  .wordmark {
    font: 500 1.5rem/1.3 var(--serif);
    letter-spacing: -0.02em;

    span {
      color: var(--gold);
    }
  }

  .pulse {
    flex: 1;
  }

  nav {
    display: flex;
    column-gap: 1.5rem;
    color: var(--mist);
    font-size: 0.875rem;

    a {
      padding-block: 0.2rem;
    }
  }

  [aria-current] {
    color: var(--paper);
    text-decoration: underline var(--gold);
    text-underline-offset: 0.45em;
  }

  @media (width < 48rem) {
    header {
      column-gap: 0.75rem;
      padding-block: 0.4rem 0.25rem;
    }

    .pulse {
      text-align: right;
    }

    nav {
      flex-basis: 100%;
      justify-content: space-between;
      column-gap: 0;
      font-size: var(--small);
    }
  }
</style>
