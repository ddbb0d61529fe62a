<!-- The agents as bubbles round the thought in the light. To a keyboard or screen reader it is a list. -->
<script lang="ts">
  import AgentCard from '../agent/AgentCard.svelte';
  import { live } from '../api/live.svelte';
  import type { Staged } from '../stage/beats';
  import Canvas from './Canvas.svelte';
  import { frameOf } from './geometry';
  import Heart from './Heart.svelte';
  import { font } from './paint';
  import { sceneOf } from './scene';
  import { Wheel } from './wheel';

  let { thought }: { thought: Staged | undefined } = $props();

  const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;
  const wheel = new Wheel();

  let width = $state(0);
  let height = $state(0);
  let selected = $state<string>();
  // Names are measured in the face that they are drawn in, so the field waits for it, come what may.
  let fontSettled = $state(false);
  Promise.allSettled([document.fonts.load(font(12))]).then(() => (fontSettled = true));

  const frame = $derived(frameOf({ width, height }, live.scorers.length));
  const scene = $derived.by(() => {
    if (!fontSettled || width === 0 || height === 0 || live.scorers.length === 0) return undefined;
    ruler.font = font(frame.fontSize);
    return sceneOf(frame, wheel.arrange(live.scorers), thought, (text) => ruler.measureText(text).width);
  });
  const chosen = $derived(scene?.bubbles.find(({ id }) => id === selected));
  const agent = $derived(chosen && live.agent(chosen.id));

  function onkeydown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step || !scene) return;
    event.preventDefault();
    const next = chosen ? scene.bubbles.indexOf(chosen) + step : Math.min(step, 0);
    selected = scene.bubbles.at(next % scene.bubbles.length)?.id;
  }
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && (selected = undefined)} />

<div class="field" bind:clientWidth={width} bind:clientHeight={height}>
  <div class="glow" style:--outcome={scene?.outcome}></div>
  {#if thought?.beat === 'scored'}<div class="ripple"></div>{/if}
  {#if scene}
    <div
      class="agents"
      role="listbox"
      tabindex="0"
      aria-label="Agents"
      aria-activedescendant={chosen && `bubble-${chosen.id}`}
      {onkeydown}
    >
      <Canvas {scene} bind:selected />
      {#each scene.bubbles as { id, look } (id)}
        <div class="unseen" id="bubble-{id}" role="option" aria-selected={id === selected}>
          {live.nameOf(id)}{look.seat ? `, seated, ${look.seat}` : ''}
          {look.figure}
        </div>
      {/each}
    </div>
    <p class="hint">Arrow keys move between agents</p>
  {/if}
  <Heart {thought} size={frame.heart} />
  {#if chosen && agent}
    <div class={['card', { left: chosen.spot.x > 0, low: chosen.spot.y < 0 }]}>
      <AgentCard {agent} {thought} onclose={() => (selected = undefined)} />
    </div>
  {/if}
</div>

<style>
  .field {
    position: relative;
    height: 100%;
  }

  .agents,
  .glow {
    position: absolute;
    inset: 0;
    border-radius: 1rem;
    outline-offset: -4px;
  }

  .glow {
    background: radial-gradient(
      closest-side,
      color-mix(in srgb, var(--outcome, #6f78e0) 17%, transparent),
      transparent 85%
    );
  }

  .ripple {
    position: absolute;
    inset: 0;
    border-radius: 50%;
    background: radial-gradient(closest-side, transparent 62%, #c9cdff26 94%, transparent);
    opacity: 0;
    animation: ripple 0.9s ease-out;
  }

  @keyframes ripple {
    from {
      opacity: 1;
      scale: 0.2;
    }
  }

  .hint {
    display: none;
    position: absolute;
    inset: 0.75rem auto auto 1rem;
    font-size: var(--small);
    color: var(--mist);
  }

  .agents:focus-visible + .hint {
    display: block;
  }

  /* The card keeps to the corner furthest from its bubble. */
  .card {
    position: absolute;
    top: 1rem;
    right: 1rem;
    width: min(20rem, 100% - 2rem);

    &.left {
      right: auto;
      left: 1rem;
    }

    &.low {
      top: auto;
      bottom: 1rem;
    }
  }
</style>
