<script lang="ts">
  import { underWay } from '../debate/progress';
  import Field from '../field/Field.svelte';
  import Panel from './Panel.svelte';
  import Recent from './Recent.svelte';
  import Steps from './Steps.svelte';
  import ThoughtBox from './ThoughtBox.svelte';
  import Waiting from './Waiting.svelte';
  import { operateSpotlight } from '../stage/operator.svelte';
  import { stage } from '../stage/stage.svelte';
  import Announcer from '../thought/Announcer.svelte';

  const spotlight = operateSpotlight();
  const staged = stage(() => spotlight.thought);
  const thought = $derived(staged.thought);
  const closable = $derived(spotlight.own || thought?.beat === 'ended');
  let rail: HTMLElement;

  function shine(id: string | undefined) {
    spotlight.shine(id);
    for (const scroller of [rail, window]) scroller.scrollTo(0, 0);
  }
</script>

<div class="observatory">
  <h1 class="unseen">Human42, a mind that you can watch</h1>
  <div class="sky">
    <Field {thought} />
    {#if thought?.beat === 'ended'}<a class="quiet-button why" href="#rail">
        Why ↓
      </a>{:else if thought && underWay(thought)}<a class="quiet-button why" href="#debate">
        Listen in ↓
      </a>{/if}
  </div>
  <div class="desk"><ThoughtBox onsent={shine} /></div>
  <div
    class="rail"
    id="rail"
    bind:this={rail}
    role="presentation"
    onpointermove={spotlight.linger}
    onwheel={spotlight.linger}
    onkeydown={spotlight.linger}
    onscroll={spotlight.linger}
  >
    {#if thought}
      <Panel {thought} onclose={closable ? () => shine(undefined) : undefined} />
    {:else}
      <section>
        <h2>You are looking at a mind made of many small ones.</h2>
        <Steps />
        <p class="more aside"><a href="/about">More about how it works</a></p>
      </section>
    {/if}
    <Waiting />
    <Recent except={thought?.id} />
  </div>
  <Announcer {thought} />
</div>

<style>
  .observatory {
    position: relative;
  }

  .why {
    position: absolute;
    inset: auto var(--gutter) 0.5rem auto;
    background: var(--night);
    text-decoration: none;
  }

  .sky {
    position: relative;
    height: clamp(27rem, 100svh - 16.5rem, 48rem);
  }

  .desk {
    padding: 0.25rem var(--gutter) 0.75rem;
  }

  .rail {
    display: grid;
    align-content: start;
    gap: 2.25rem;
    padding: 1.5rem var(--gutter) 3rem;
    border-top: 1px solid var(--line);
  }

  h2 {
    margin-bottom: 1.25rem;
    font: 380 1.75rem/1.12 var(--serif);
    letter-spacing: -0.015em;
  }

  .more {
    margin: 0.75rem 0 0 2rem;
  }

  @media (width >= 60rem) and (height >= 36rem) {
    .observatory {
      position: absolute;
      inset: 0;
      display: grid;
      grid-template:
        'sky rail' minmax(0, 1fr)
        'desk rail' 8.5rem / minmax(0, 1fr) clamp(22rem, 29vw, 28rem);
    }

    .sky {
      height: auto;
    }

    .why {
      display: none;
    }

    /* A growing thought rises over the field instead of squeezing it. */
    .desk {
      grid-area: desk;
      z-index: 1;
      align-self: end;
    }

    .rail {
      grid-area: rail;
      container-type: size;
      position: relative;
      overflow-y: auto;
      border-top: 0;
      border-left: 1px solid var(--line);
      scrollbar-width: thin;
    }
  }
</style>
