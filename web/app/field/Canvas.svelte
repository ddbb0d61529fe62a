<!-- Keeps a scene painted, for as long as someone can see it. -->
<script lang="ts">
  import { prefersReducedMotion } from 'svelte/motion';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { nearest } from './cloud';
  import { Motion } from './motion';
  import { paint } from './paint';
  import type { Scene } from './scene';

  interface Props {
    scene: Scene;
    selected: string | undefined;
  }
  let { scene, selected = $bindable() }: Props = $props();

  /** A field that only drifts looks the same at half the frames. */
  const DRIFT_FRAME_MS = 30;
  /** How far from a bubble's edge a finger may land. */
  const SLACK = 16;

  const motion = new Motion();
  const density = $derived(Math.min(devicePixelRatio.current ?? 1, 3));
  let canvas: HTMLCanvasElement;
  let hovered = $state<string>();
  let visibility = $state<DocumentVisibilityState>();
  let onScreen = $state(true);

  $effect(() => {
    const observer = new IntersectionObserver((entries) => (onScreen = entries.at(-1)!.isIntersecting));
    observer.observe(canvas);
    return () => observer.disconnect();
  });

  $effect(() => {
    const [pen, shown, marked] = [canvas.getContext('2d')!, scene, [selected, hovered]];
    canvas.width = Math.round(shown.frame.width * density);
    canvas.height = Math.round(shown.frame.height * density);
    motion.aim(shown);
    if (prefersReducedMotion.current || visibility === 'hidden' || !onScreen) {
      motion.advance(Infinity, 0);
      return paint(pen, shown, motion, marked, 0);
    }

    let [paintedAt, travelling] = [performance.now(), true];
    paint(pen, shown, motion, marked, paintedAt);
    let request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      if (now - paintedAt < (travelling ? 0 : DRIFT_FRAME_MS)) return;
      travelling = motion.advance(now - paintedAt, now);
      paintedAt = now;
      paint(pen, shown, motion, marked, now);
    });
    return () => cancelAnimationFrame(request);
  });

  function under({ offsetX, offsetY }: MouseEvent): string | undefined {
    const point = { x: offsetX - scene.frame.width / 2, y: offsetY - scene.frame.height / 2 };
    const sprite = motion.sprites[nearest(motion.sprites, point)];
    if (sprite && Math.hypot(sprite.x - point.x, sprite.y - point.y) < sprite.radius + SLACK)
      return sprite.bubble.id;
  }
</script>

<svelte:document bind:visibilityState={visibility} />

<canvas
  bind:this={canvas}
  aria-hidden="true"
  style:cursor={hovered && 'pointer'}
  onclick={(event) => (selected = under(event))}
  onpointermove={(event) => (hovered = under(event))}
  onpointerleave={() => (hovered = undefined)}
></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  @media (forced-colors: active) {
    canvas {
      forced-color-adjust: none;
      background: var(--night);
    }
  }
</style>
