<script lang="ts">
  import Band from './chrome/Band.svelte';
  import Masthead from './chrome/Masthead.svelte';
  import Notices from './chrome/Notices.svelte';
  import { label } from './label';
  import Observatory, { type Sheet } from './observatory/Observatory.svelte';
  import { textView } from './observatory/preference.svelte';
  import { selection } from './observatory/selection.svelte';

  let sheet = $state<Sheet>();

  function toggleIdeas() {
    selection.point(undefined, false);
    sheet = sheet === 'ideas' ? undefined : 'ideas';
  }
</script>

<div class={{ plain: textView.on }}>
  <Masthead ideasOpen={sheet === 'ideas'} onideas={toggleIdeas}>
    <a class="quiet-button" href="#thought-box">{label('page.skip')}</a>
    <Notices />
  </Masthead>
  <Observatory bind:sheet />
  <Band />
</div>

<style>
  div {
    display: grid;
    grid-template: auto 1fr auto / minmax(0, 1fr);
    min-height: 100dvh;
    padding-inline: env(safe-area-inset-left) env(safe-area-inset-right);

    :global(.quiet-button) {
      min-width: 2.75rem;
      min-height: 2.75rem;
      border-radius: 1.375rem;
    }
  }

  /* The text view has one family, and no colour that means anything. */
  .plain {
    --serif: var(--sans);
    --tone: grayscale(1);
  }

  a {
    position: absolute;
    z-index: 3;
    inset: 0.25rem auto auto 0.75rem;
    align-content: center;
    background: var(--night);

    &:not(:focus) {
      translate: 0 -5rem;
    }
  }
</style>
