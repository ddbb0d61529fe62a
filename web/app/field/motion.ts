// Eases bubbles toward a scene. Position, size and light glide. Colour and figure are facts, and snap.

import { clamp, type Point } from './geometry';
import type { Bubble, Scene } from './scene';

export interface Sprite extends Point {
  bubble: Bubble;
  radius: number;
  light: number;
  fill: number;
  /** The opacity of its name, which shows only once it has arrived where there is room for it. */
  name: number;
  /** 1 at the moment when it speaks or its vote is sealed, falling to 0. */
  flash: number;
}

const GLIDE_MS = 170;
const FADE_MS = 110;
const FLASH_MS = 700;

export class Motion {
  sprites: Sprite[] = [];
  /** How far the committee's ring has formed, from 0 to 1. */
  gathering = 0;
  #gathered = false;

  aim(scene: Scene) {
    const known = new Map(this.sprites.map((sprite) => [sprite.bubble.id, sprite]));
    this.#gathered = scene.gathered;
    this.sprites = scene.bubbles.map((bubble) => {
      const was = known.get(bubble.id);
      if (!was)
        return {
          bubble,
          x: bubble.spot.x * 0.8,
          y: bubble.spot.y * 0.8,
          radius: 0,
          light: 0,
          fill: 0,
          name: 0,
          flash: 0,
        };
      const sealed = bubble.look.seat === 'sealed' && was.bubble.look.seat === 'thinking';
      const spoke = bubble.look.turns > was.bubble.look.turns;
      const fill = bubble.look.seat === 'revealed' ? 1 : was.fill;
      return { ...was, bubble, fill, flash: sealed || spoke ? 1 : was.flash };
    });
  }

  /** Moves on by `elapsedMs`, and says whether anything is still on its way. */
  advance(elapsedMs: number, nowMs: number): boolean {
    const [glide, fade] = [1 - Math.exp(-elapsedMs / GLIDE_MS), 1 - Math.exp(-elapsedMs / FADE_MS)];
    let travelling = false;
    this.gathering += (+this.#gathered - this.gathering) * glide;
    this.sprites.forEach((sprite, index) => {
      const { spot, look } = sprite.bubble;
      const dx = spot.x + spot.roam * Math.sin(nowMs / (2300 + (index % 7) * 310) + index * 2.4) - sprite.x;
      const dy = spot.y + spot.roam * Math.cos(nowMs / (2900 + (index % 5) * 370) + index * 1.7) - sprite.y;
      const distance = Math.hypot(dx, dy) * (1 - glide);
      sprite.x += dx * glide;
      sprite.y += dy * glide;
      sprite.radius += (look.radius - sprite.radius) * glide;
      sprite.light += (look.light - sprite.light) * fade;
      sprite.fill += (look.fill - sprite.fill) * fade;
      sprite.name = spot.named ? Math.min(clamp(1.25 - distance / 8, 0, 1), sprite.name + fade) : 0;
      sprite.flash = Math.max(0, sprite.flash - elapsedMs / FLASH_MS);
      travelling ||= distance > 2 || sprite.flash > 0;
    });
    return travelling;
  }
}
