import { Motion } from './motion';
import { paint, type View } from './paint';
import type { Scene } from './scene';

/** Phones claim 3, but the difference from 2 cannot be seen and takes twice the pixels. */
const DENSEST = 2;

/** Keeps a canvas showing a scene. It asks for frames only while something is moving. */
export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  readonly #motion = new Motion();
  #request = 0;
  #paintedAt: number | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#pen = canvas.getContext('2d')!;
  }

  /** `unit` is CSS pixels to one of the field's. Unless it `glides`, everything is put straight in its place. */
  show(scene: Scene, view: View, unit: number, glides: boolean) {
    const density = unit * Math.min(devicePixelRatio, DENSEST);
    const width = Math.round(scene.frame.width * density);
    const height = Math.round(scene.frame.height * density);
    this.#motion.aim(scene);
    const frame = (now: number) => {
      const { canvas } = this.#pen;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const moving = this.#motion.advance(glides ? now - (this.#paintedAt ?? now) : Infinity);
      paint(this.#pen, scene, this.#motion, view);
      this.#paintedAt = moving ? now : undefined;
      if (moving) this.#request = requestAnimationFrame(frame);
    };
    // A hidden tab is given no frames, so it paints nothing, and then only the newest scene.
    this.stop();
    this.#request = requestAnimationFrame(frame);
  }

  stop() {
    cancelAnimationFrame(this.#request);
  }
}
