<!-- The agents as bubbles among the ideas. To a keyboard or a screen reader they are a list. -->
<script lang="ts">
  import { prefersReducedMotion } from 'svelte/motion';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { label } from '../label';
  import { selection } from '../observatory/selection.svelte';
  import { signal } from '../observatory/signals';
  import type { Staged } from '../stage/beats';
  import { account } from './account';
  import { Berths } from './berths';
  import { centredOn, fieldPoint, moved, screenPoint, WHOLE } from './camera';
  import { nearest } from './cloud';
  import type { Frame, Point } from './geometry';
  import { watchGestures, type Gestures } from './gestures';
  import Heart from './Heart.svelte';
  import Marker from './Marker.svelte';
  import { Painter } from './painter';
  import { rulerFor } from './ruler.svelte';
  import { namedAt, sceneOf } from './scene';
  import type { Survey } from './survey';

  interface Props {
    frame: Frame;
    /** CSS pixels to one of the frame's. */
    unit: number;
    survey: Survey;
    lit: Staged | undefined;
    onchoose: (idea: string) => void;
  }
  let { frame, unit, survey, lit, onchoose }: Props = $props();

  const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  const ZOOMS: Record<string, number> = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 };
  /** How far from a bubble's edge a finger may land. */
  const SLACK = 16;

  const berths = new Berths();
  let canvas = $state<HTMLCanvasElement>();
  let list: HTMLElement;
  let hovered = $state<string>();
  let aimed = $state.raw(WHOLE);

  const camera = $derived(moved(aimed, frame, WHOLE, WHOLE, 1));
  const measure = $derived(rulerFor(frame.fontSize));
  const rim = $derived(survey.rim.map(({ id }) => id));
  const scene = $derived(sceneOf(frame, survey, berths.assign(rim, frame.berths.length), measure));
  const shrink = $derived(Math.floor(camera.zoom * 2) / 2);
  const named = $derived(namedAt(scene, shrink));
  /** The lit committee comes first. */
  const options = $derived(scene.bubbles.toSorted((a, b) => +!a.look.seat - +!b.look.seat));
  const chosen = $derived(options.find(({ id }) => id === selection.agent));
  const painter = $derived(canvas && new Painter(canvas));

  $effect(() => {
    void devicePixelRatio.current;
    const view = { camera, named, shrink, marked: [selection.agent, hovered] };
    painter?.show(scene, view, unit, !prefersReducedMotion.current);
    return () => painter?.stop();
  });

  const inUnits = ({ x, y }: Point) => ({ x: x / unit, y: y / unit });

  function under(at: Point) {
    const point = fieldPoint(camera, inUnits(at));
    const spots = options.map(({ spot }) => spot);
    const bubble = options[nearest(spots, point)];
    if (!bubble) return undefined;
    const distance = Math.hypot(bubble.spot.x - point.x, bubble.spot.y - point.y);
    return distance < bubble.look.radius + SLACK / camera.zoom ? bubble : undefined;
  }

  const gestures: Gestures = {
    move: (from, to, by) => (aimed = moved(camera, frame, inUnits(from), inUnits(to), by)),
    hover: (at) => (hovered = at && under(at)?.id),
    tap(at) {
      const bubble = under(at);
      selection.point(bubble?.id, at.y > 0);
      if (bubble) signal({ kind: 'tap', agent: bubble.id });
    },
  };

  function onkeydown(event: KeyboardEvent) {
    const [step, by] = [STEPS[event.key], ZOOMS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || by)) return;
    event.preventDefault();
    const index = chosen ? options.indexOf(chosen) + (step ?? 0) : Math.min(step ?? 0, 0);
    const next = step ? options.at(index % options.length) : chosen;
    aimed = moved(camera, frame, WHOLE, WHOLE, by ?? 1);
    if (!next) return;
    aimed = centredOn(camera, frame, next.spot);
    selection.point(next.id, screenPoint(camera, next.spot).y > 0);
  }

  /** A marker leaves the rim once it is lit, so it hands the focus on first. */
  function light(idea: string) {
    list.focus({ preventScroll: true });
    onchoose(idea);
  }

  const transform = $derived(`scale(${unit}) translate(${camera.x}px, ${camera.y}px) scale(${camera.zoom})`);
</script>

<div
  class={['field', { pointing: hovered, close: camera.zoom > 1 }]}
  {@attach (element) => watchGestures(element, gestures)}
  style:--outcome={scene.outcome}
>
  <div
    class="agents"
    bind:this={list}
    role="listbox"
    tabindex="0"
    aria-label={label('field.agents')}
    aria-activedescendant={chosen && `bubble-${chosen.id}`}
    {onkeydown}
  >
    <canvas bind:this={canvas} aria-hidden="true"></canvas>
    <div class="world" style:transform>
      {#each options as { id, presence, spot } (id)}
        <div
          id="bubble-{id}"
          role="option"
          aria-selected={id === selection.agent}
          aria-label="{presence.agent.name}. {account(presence, lit)}"
          style:translate="{spot.x}px {spot.y}px"
        ></div>
      {/each}
    </div>
  </div>
  <p class="hint aside">{label('field.keys')}</p>
  <div
    class="world"
    style:transform
    onfocusin={({ target }) => (target as Element).matches(':focus-visible') && (aimed = WHOLE)}
  >
    <Heart thought={lit} size={frame.heart} onopen={onchoose} />
    {#each scene.markers as { idea, box } (idea.id)}
      <Marker {idea} {box} brief={!frame.roomy} onclick={() => light(idea.id)} />
    {/each}
  </div>
  {#if camera.zoom > 1}
    <button class="quiet-button whole" onclick={() => (aimed = WHOLE)}>{label('field.whole')}</button>
  {/if}
</div>

<style>
  /* The ramp is the record, so it keeps its own ground even where colours are forced. */
  .field {
    position: absolute;
    inset: 0;
    overflow: clip;
    background: radial-gradient(
        closest-side,
        color-mix(in srgb, var(--outcome, #6f78e0) 17%, transparent),
        transparent 85%
      )
      var(--night);
    color: var(--paper);
    forced-color-adjust: none;
    touch-action: pan-y;
    user-select: none;
    -webkit-tap-highlight-color: transparent;

    &.close {
      cursor: grab;
      touch-action: none;
    }

    &.pointing {
      cursor: pointer;
    }
  }

  .agents,
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  .agents {
    border-radius: 0.75rem;
    outline-offset: -3px;
  }

  .world {
    position: absolute;
    inset: 50%;
  }

  [role='option'] {
    position: absolute;
    inset: -8px;
    pointer-events: none;
  }

  .hint,
  .whole {
    position: absolute;
    z-index: 1;
    inset: auto 50% 0.5rem auto;
    width: max-content;
    max-width: 90%;
    translate: 50%;
    background: var(--raised);
  }

  .hint {
    padding: 0.2rem 0.75rem;
    border-radius: 1rem;
    pointer-events: none;

    :not(:focus-visible) + & {
      display: none;
    }
  }

  .whole {
    inset-block: 0.5rem auto;
  }
</style>
