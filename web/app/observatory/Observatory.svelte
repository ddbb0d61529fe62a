<!-- Four layouts of the same parts. A phone has sheets over the field, a laptop a rail beside it, a large
     monitor a rail on each side, and a span of two monitors gives the field one and the panels the other. -->
<script lang="ts" module>
  /** What a narrow screen has drawn over its field. */
  export type Sheet = 'thought' | 'ideas' | undefined;
</script>

<script lang="ts">
  import { tick } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import AgentPanel from '../agent/AgentPanel.svelte';
  import { live } from '../api/live.svelte';
  import Sky from '../field/Sky.svelte';
  import { label } from '../label';
  import { operateSpotlight } from '../stage/operator.svelte';
  import { stage } from '../stage/stage.svelte';
  import Announcer from '../thought/Announcer.svelte';
  import Ideas from './Ideas.svelte';
  import Orientation from './Orientation.svelte';
  import Panel from './Panel.svelte';
  import { oriented, textView } from './preference.svelte';
  import { selection } from './selection.svelte';
  import ThoughtBox from './ThoughtBox.svelte';
  import Welcome from './Welcome.svelte';

  let { sheet = $bindable() }: { sheet: Sheet } = $props();

  const narrow = new MediaQuery('(width < 60rem)');
  const span = new MediaQuery('(width >= 150rem) and (aspect-ratio >= 3)');
  const spotlight = operateSpotlight();
  const staged = stage(() => spotlight.thought);
  const thought = $derived(staged.thought);
  const selected = $derived(live.scorers.find(({ id }) => id === selection.agent));
  const leader = $derived(live.scorers.toSorted((a, b) => b.standing - a.standing)[0]);
  const agent = $derived(selected ?? (span.current ? leader : undefined));

  let pane: HTMLElement;
  let opener: Element | null = null;

  function shine(id: string | undefined) {
    spotlight.shine(id);
    selection.point(undefined, false);
    sheet = undefined;
    for (const scroller of [pane, pane.parentElement!]) scroller.scrollTo(0, 0);
  }

  /** Lights an idea. A narrow screen shows its gathering first, and opens its sheet at a second asking. */
  async function choose(id: string) {
    const opens = !narrow.current || id === thought?.id || sheet !== undefined || textView.on;
    opener = document.activeElement;
    shine(id);
    if (!opens) return;
    sheet = 'thought';
    await tick();
    pane.focus({ preventScroll: true });
  }

  async function closeSheet() {
    sheet = undefined;
    await tick();
    if (opener instanceof HTMLElement) opener.focus();
  }

  function closePanel() {
    if (!narrow.current) spotlight.shine(undefined);
    closeSheet();
  }

  function onkeydown({ key }: KeyboardEvent) {
    if (key !== 'Escape') return;
    if (selected) selection.close();
    else if (sheet) closeSheet();
  }

  // An open sheet holds the light, so this is a thought that has been lost.
  $effect(() => {
    if (sheet === 'thought' && spotlight.id === undefined) sheet = undefined;
  });
</script>

<svelte:window {onkeydown} />

<main class={{ selecting: selected }} data-sheet={sheet}>
  {#if !oriented.on}<div class="guide"><Orientation /></div>{/if}
  <div class="sky"><Sky lit={thought} asText={textView.on} onchoose={choose} /></div>
  {#if agent}
    <div class={['agent', { high: selection.low }]}>
      <AgentPanel {agent} {thought} onclose={selected && (() => selection.close())} />
    </div>
  {/if}
  <div class="desk"><ThoughtBox onsent={shine} /></div>
  <div
    class="rail"
    role="presentation"
    onpointermove={spotlight.linger}
    onkeydown={spotlight.linger}
    onscrollcapture={spotlight.linger}
  >
    <div class="thought" tabindex="-1" bind:this={pane}>
      {#if thought}
        {const closable = $derived(narrow.current || spotlight.chosen || thought.beat === 'ended')}
        <Panel {thought} onclose={closable ? closePanel : undefined} />
      {:else}
        <Welcome />
      {/if}
    </div>
    <aside class="ideas" aria-label={label('view.ideas')}><Ideas lit={thought} onchoose={choose} /></aside>
  </div>
  <Announcer {thought} />
</main>

<style>
  main {
    position: relative;
    display: grid;
    grid-template: 'guide' auto 'sky' minmax(22rem, 1fr) 'desk' auto / minmax(0, 1fr);
  }

  .guide {
    grid-area: guide;
  }

  .sky {
    grid-area: sky;
  }

  .desk {
    grid-area: desk;
    z-index: 2;
    padding: 0.25rem var(--gutter) 0.5rem;
  }

  .rail,
  .agent {
    container-type: size;
    position: relative;
    overflow-y: auto;
    background: var(--night);
    scrollbar-width: thin;
  }

  .thought,
  .ideas,
  .agent {
    padding: 1rem var(--gutter) 1.5rem;
    outline: none;
    filter: var(--tone, none);
  }

  @keyframes rise {
    from {
      opacity: 0;
      translate: 0 1.5rem;
    }
  }

  @media (width < 60rem) {
    .rail,
    .agent {
      grid-area: sky;
      z-index: 1;
      animation: rise 0.25s ease-out;
    }

    /* It keeps to the half of the field that its bubble is not in. */
    .agent {
      z-index: 2;
      align-self: end;
      height: 48%;
      margin: 0.25rem;
      padding-top: 0.5rem;
      border: 1px solid var(--edge);
      border-radius: 1rem;
      background: var(--raised);

      &.high {
        align-self: start;
      }
    }

    main:not([data-sheet]) .rail,
    [data-sheet='ideas'] .thought,
    [data-sheet='thought'] .ideas {
      display: none;
    }

    [data-sheet] .sky,
    [data-sheet].selecting .rail {
      visibility: hidden;
    }

    [data-sheet] .agent {
      height: auto;
      align-self: stretch;
    }
  }

  @media (width >= 60rem) {
    main {
      --rail: clamp(22rem, 29vw, 27rem);
      grid-template:
        'guide guide' auto
        'sky rail' minmax(22rem, 1fr)
        'desk rail' auto / minmax(0, 1fr) var(--rail);
    }

    .rail,
    .agent {
      grid-area: rail;
      border-left: 1px solid var(--line);
    }

    .agent {
      z-index: 1;
    }
  }

  @media (60rem <= width < 110rem) {
    .selecting .rail {
      visibility: hidden;
    }
  }

  @media (width >= 110rem) {
    main {
      grid-template:
        'guide guide guide' auto
        'ideas sky thought' minmax(22rem, 1fr)
        'ideas desk thought' auto / 21rem minmax(0, 1fr) var(--rail);
    }

    .rail {
      display: contents;
    }

    .thought,
    .ideas {
      container-type: size;
      position: relative;
      overflow-y: auto;
      scrollbar-width: thin;
    }

    .thought {
      grid-area: thought;
      border-left: 1px solid var(--line);
    }

    .ideas,
    .agent {
      grid-area: ideas;
      border-inline: solid var(--line);
      border-inline-width: 0 1px;
    }

    .selecting .ideas {
      visibility: hidden;
    }
  }

  @media (width >= 150rem) and (aspect-ratio >= 3) {
    main {
      grid-template:
        'guide guide guide guide' auto
        'sky thought agent ideas' minmax(22rem, 1fr)
        'desk thought agent ideas' auto / 50% 2.4fr 1fr 1fr;
    }

    .agent {
      grid-area: agent;
      border-inline-width: 1px;
    }

    .selecting .ideas {
      visibility: visible;
    }
  }
</style>
