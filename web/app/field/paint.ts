import type { Frame } from './geometry';
import type { Motion, Sprite } from './motion';
import { LINE_HEIGHT, NAME_GAP, type Scene } from './scene';
import { halo, pearl } from './textures';

type Pen = CanvasRenderingContext2D;

const PAPER = '#f1ede4';
const MIST = '#9298b0';
const TURN = 2 * Math.PI;

export const font = (size: number, weight = 500) =>
  `${weight} ${size}px "Instrument Sans Variable", system-ui, sans-serif`;

/** Draws one frame. `marked` are the agents that the visitor is pointing at or has selected. */
export function paint(pen: Pen, scene: Scene, motion: Motion, marked: (string | undefined)[], nowMs: number) {
  const { frame } = scene;
  const scale = pen.canvas.width / frame.width;
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, pen.canvas.width / 2, pen.canvas.height / 2);
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';

  paintRing(pen, scene, motion.gathering);
  for (const sprite of motion.sprites) paintHalo(pen, sprite);
  // Seats go last, so that they pass over the crowd on their way in.
  for (const sprite of motion.sprites.toSorted((a, b) => a.radius - b.radius)) {
    const isMarked = marked.includes(sprite.bubble.id);
    paintBody(pen, sprite);
    paintSeat(pen, sprite, nowMs);
    if (isMarked) stroke(pen, sprite, sprite.radius + sprite.bubble.look.rim + 3, PAPER, 2, 1);
    paintName(pen, sprite, frame, isMarked);
  }
}

function paintRing(pen: Pen, { frame, outcome, bubbles }: Scene, gathering: number) {
  pen.globalAlpha = gathering * (outcome ? 0.5 : 0.2);
  pen.strokeStyle = outcome ?? PAPER;
  pen.beginPath();
  pen.ellipse(0, 0, frame.ring.width / 2, frame.ring.height / 2, 0, 0, TURN);
  pen.stroke();
  for (const { box } of bubbles.filter(({ look }) => look.seat).map(({ spot }) => spot)) {
    pen.clearRect(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height);
  }
}

function paintHalo(pen: Pen, sprite: Sprite) {
  const { outcome, colour } = sprite.bubble.look;
  if (sprite.light > 0.02)
    stamp(pen, sprite, halo(outcome ?? colour), sprite.radius * 3.4, sprite.light * 0.62);
}

function paintBody(pen: Pen, sprite: Sprite) {
  const { x, y, radius, light, fill } = sprite;
  const { look } = sprite.bubble;
  stamp(pen, sprite, pearl(look.colour), radius, 0.1 + 0.9 * light);
  stroke(pen, sprite, radius, look.colour, 1, 0.3 + 0.4 * light);
  pen.globalAlpha = fill;
  pen.fillStyle = look.colour;
  pen.fill();

  pen.globalAlpha = 0.85 + 0.15 * fill;
  pen.fillStyle = pen.strokeStyle = look.ink;
  if (look.seat === 'sealed') return paintPadlock(pen, sprite);
  pen.font = font(Math.max(10, Math.round(look.radius * 0.78)), 600);
  pen.fillText(look.figure, x, y + 0.5);
}

function paintPadlock(pen: Pen, { x, y, radius }: Sprite) {
  const unit = radius / 10;
  pen.beginPath();
  pen.roundRect(x - 3.4 * unit, y - unit, 6.8 * unit, 5.2 * unit, unit);
  pen.fill();
  pen.beginPath();
  pen.roundRect(x - 2 * unit, y - 4.4 * unit, 4 * unit, 7 * unit, 2 * unit);
  pen.lineWidth = unit;
  pen.stroke();
}

/** A broken ring turns while a seat thinks, and closes when its vote is in. */
function paintSeat(pen: Pen, sprite: Sprite, nowMs: number) {
  const { seat, outcome, rim: width } = sprite.bubble.look;
  const rim = sprite.radius + width * 0.75;
  if (outcome) stroke(pen, sprite, rim, outcome, width * 0.55, 1);
  else if (seat === 'sealed') stroke(pen, sprite, rim, PAPER, width * 0.25, 0.9);
  else if (seat === 'revealed') stroke(pen, sprite, rim, PAPER, 1, 0.45);
  else if (seat === 'thinking') {
    pen.setLineDash([(rim * TURN) / 48, (rim * TURN) / 16]);
    pen.lineDashOffset = -nowMs / 90;
    stroke(pen, sprite, rim, PAPER, 1.5, 0.7);
    pen.setLineDash([]);
  }
  if (sprite.flash > 0) stroke(pen, sprite, rim + (1 - sprite.flash) * 18, PAPER, 1.5, sprite.flash * 0.7);
}

function paintName(pen: Pen, { x, y, radius, name, bubble }: Sprite, frame: Frame, marked: boolean) {
  const { seat, light, rim } = bubble.look;
  const top = y + radius + NAME_GAP + rim;
  pen.globalAlpha = name * (seat || marked ? 1 : 0.82);
  pen.fillStyle = seat || marked || light > 0 ? PAPER : MIST;
  pen.font = font(frame.fontSize);
  bubble.lines.forEach((line, index) =>
    pen.fillText(line, x, top + (index + 0.6) * frame.fontSize * LINE_HEIGHT),
  );
}

function stroke(pen: Pen, { x, y }: Sprite, radius: number, colour: string, width: number, alpha: number) {
  pen.globalAlpha = alpha;
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.stroke();
}

function stamp(pen: Pen, { x, y }: Sprite, texture: OffscreenCanvas, radius: number, alpha: number) {
  pen.globalAlpha = alpha;
  pen.drawImage(texture, x - radius, y - radius, radius * 2, radius * 2);
}
