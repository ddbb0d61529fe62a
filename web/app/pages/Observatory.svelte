<script lang="ts">
  import { follow } from '../api/follow.svelte';
  import { live } from '../api/live.svelte';
  import { isMine } from '../api/receipts';
  import Field from '../field/Field.svelte';
  import Panel from '../observatory/Panel.svelte';
  import Recent from '../observatory/Recent.svelte';
  import Steps from '../observatory/Steps.svelte';
  import ThoughtBox from '../observatory/ThoughtBox.svelte';
  import Waiting from '../observatory/Waiting.svelte';
  import { moveSpotlight, type Spotlight } from '../stage/spotlight';
  import { stage } from '../stage/stage.svelte';
  import Announcer from '../thought/Announcer.svelte';

  let light = $state.raw<Spotlight>();
  let rail: HTMLElement;
  const followed = follow(() => light?.id);
  const staged = stage(() => followed.thought);
  const thought = $derived(staged.thought);

  function shine(id: string | undefined) {
    light = { id, own: id !== undefined, since: live.now };
    rail.scrollTo(0, 0);
  }

  $effect(() => {
    if (!live.mind) return;
    // A visitor who comes back finds their own thought again, if it has not ended.
    if (!light) shine(live.thoughts.findLast((other) => other.ended_at === null && isMine(other))?.id);
    else if (followed.refusal?.code === 'not_found' && light.id) shine(undefined);
    else light = moveSpotlight(light, followed.thought, live.thoughts, live.now);
  });
</script>

<div class="observatory">
  <h1 class="unseen">Human42, a mind that you can watch</h1>
  <div class="sky"><Field {thought} /></div>
  <div class="desk"><ThoughtBox onsent={shine} /></div>
  <div class="rail" bind:this={rail}>
    {#if thought}
      <Panel {thought} onclose={() => shine(undefined)} />
    {:else}
      <section>
        <h2>You are looking at a mind made of many small ones.</h2>
        <Steps />
        <p class="more aside"><a href="/about">More about how it works</a></p>
      </section>
    {/if}
    <Waiting />
    <Recent except={light?.id} />
  </div>
  <Announcer {thought} />
</div>

<style>
  .observatory {
    position: relative;
  }

  .sky {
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

    /* A growing thought rises over the field instead of squeezing it. */
    .desk {
      grid-area: desk;
      z-index: 1;
      align-self: end;
    }

    .rail {
      grid-area: rail;
      position: relative;
      overflow-y: auto;
      border-top: 0;
      border-left: 1px solid var(--line);
      scrollbar-width: thin;
    }
  }
</style>
