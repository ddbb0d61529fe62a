// Eases bubbles toward a scene. Claims are soft, and fade in each at its own pace. Facts are hard, and snap.

import { clamp, type Point } from './geometry';
import type { Bubble, Scene } from './scene';

export interface Sprite extends Point {
  bubble: Bubble;
  radius: number;
  light: number;
  fill: number;
  /** The colour that it is leaving, and how much of that is left. */
  former: string;
  lingering: number;
  /** The opacity of its name and tether, which show only once it has arrived where there is room for them. */
  arrived: number;
  /** 1 at the moment when it speaks or its vote is sealed, falling to 0. */
  flash: number;
}

const GLIDE_MS = 200;
const FADE_MS = 130;
const TINT_MS = 700;
const FLASH_MS = 700;

export class Motion {
  sprites: Sprite[] = [];
  /** How far the committee's ring has formed, from 0 to 1. */
  gathering = 0;
  #gathered = false;

  aim(scene: Scene) {
    const known = new Map(this.sprites.map((sprite) => [sprite.bubble.id, sprite]));
    this.#gathered = scene.gathered;
    // Seats go last, so that they pass over the crowd on their way in.
    this.sprites = scene.bubbles
      .map((bubble) => redirected(known.get(bubble.id) ?? born(bubble), bubble))
      .sort((a, b) => a.bubble.look.rim - b.bubble.look.rim);
  }

  /** Moves on by `elapsedMs`, and says whether anything is still on its way. */
  advance(elapsedMs: number): boolean {
    let moving = false;
    const ease = (from: number, to: number, paceMs: number, near: number) => {
      const left = (to - from) * Math.exp(-elapsedMs / paceMs);
      if (Math.abs(left) < near) return to;
      moving = true;
      return to - left;
    };
    this.gathering = ease(this.gathering, +this.#gathered, GLIDE_MS, 0.02);
    this.sprites.forEach((sprite, index) => {
      const { spot, look } = sprite.bubble;
      const pace = 1 + ((index * 0.618) % 1) * 0.6;
      sprite.x = ease(sprite.x, spot.x, GLIDE_MS * pace, 0.2);
      sprite.y = ease(sprite.y, spot.y, GLIDE_MS * pace, 0.2);
      sprite.radius = ease(sprite.radius, look.radius, GLIDE_MS, 0.1);
      sprite.light = ease(sprite.light, look.light, FADE_MS, 0.02);
      sprite.fill = ease(sprite.fill, look.fill, FADE_MS, 0.02);
      const nearness = clamp(1.25 - Math.hypot(spot.x - sprite.x, spot.y - sprite.y) / 8, 0, 1);
      sprite.arrived = Math.min(nearness, ease(sprite.arrived, 1, FADE_MS, 0.02));
      sprite.lingering = Math.max(0, sprite.lingering - elapsedMs / (TINT_MS * pace));
      sprite.flash = Math.max(0, sprite.flash - elapsedMs / FLASH_MS);
      moving ||= sprite.lingering > 0 || sprite.flash > 0;
    });
    return moving;
  }
}

function born(bubble: Bubble): Sprite {
  const { spot, look } = bubble;
  const { radius, light, fill, colour: former } = look;
  return { bubble, x: spot.x, y: spot.y, radius, light, fill, former, lingering: 0, arrived: 1, flash: 0 };
}

function redirected(sprite: Sprite, bubble: Bubble): Sprite {
  const [was, look] = [sprite.bubble.look, bubble.look];
  if (look.hard) return { ...sprite, bubble, light: look.light, fill: look.fill, lingering: 0, flash: 0 };
  const stirred = look.turns > was.turns || (look.seat === 'sealed' && was.seat === 'thinking');
  const tint = look.colour === was.colour ? {} : { former: was.colour, lingering: 1 };
  return { ...sprite, ...tint, bubble, flash: stirred ? 1 : sprite.flash };
}
