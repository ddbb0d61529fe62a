<!-- The top of the observatory: its name, its notices and the ways of looking at it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { label } from '../label';
  import { oriented, textView } from '../observatory/preference.svelte';

  let { ideasOpen, onideas, children }: { ideasOpen: boolean; onideas: () => void; children: Snippet } =
    $props();
</script>

<header>
  <h1 aria-label={label('page.title')}>Human<span>42</span></h1>
  <div class="notices">{@render children()}</div>
  <div class="controls">
    <button class="ideas" aria-expanded={ideasOpen} onclick={onideas}>{label('view.ideas')}</button>
    <button aria-pressed={textView.on} onclick={() => (textView.on = !textView.on)}>
      {label('view.text')}
    </button>
    <button
      id="help"
      aria-label={label('view.help')}
      aria-expanded={!oriented.on}
      onclick={() => (oriented.on = !oriented.on)}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="9" />
        <path d="M7.5 8a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2.8-1.2 1.6M10 14.3v.2" />
      </svg>
    </button>
  </div>
</header>

<style>
  header {
    display: grid;
    grid-template: 'name controls' 'notices notices' / 1fr auto;
    align-items: center;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    padding-left: var(--gutter);
    font: 500 1.5rem/1.3 var(--serif);
    letter-spacing: -0.02em;

    span {
      color: var(--gold);
    }
  }

  .notices {
    grid-area: notices;
  }

  .controls {
    grid-area: controls;
    display: flex;
    padding-right: calc(var(--gutter) - 0.75rem);
  }

  button {
    min-height: 2.75rem;
    padding-inline: 0.75rem;
    border-radius: 0.75rem;
    outline-offset: -4px;
    color: var(--soft);
    font-size: 0.875rem;

    &:hover {
      color: var(--gold);
    }
  }

  [aria-pressed='true'],
  .ideas[aria-expanded='true'] {
    color: var(--gold);
    text-decoration: underline;
    text-underline-offset: 0.45em;
  }

  svg {
    display: block;
    width: 1.25rem;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-width: 1.4;
  }

  @media (width >= 60rem) {
    header {
      grid-template: 'name notices controls' minmax(3.25rem, auto) / auto 1fr auto;
    }

    .ideas {
      display: none;
    }
  }
</style>
