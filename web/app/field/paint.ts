import type { Camera } from './camera';
import type { Motion, Sprite } from './motion';
import { LINE_HEIGHT, NAME_GAP, type Scene } from './scene';
import { halo, pearl } from './textures';

type Pen = CanvasRenderingContext2D;

/** How the visitor is looking at a scene. */
export interface View {
  camera: Camera;
  /** The agents that the visitor is pointing at or has selected. */
  marked: (string | undefined)[];
  named: Set<string>;
  /** How many times smaller than the frame's the names are, so that a close camera does not swell them. */
  shrink: number;
}

const PAPER = '#f1ede4';
const MIST = '#9ea4bb';
const TURN = 2 * Math.PI;
/** The least radius on the screen that a figure can be read in. */
const LEGIBLE = 8;
/** Below these a halo cannot be seen, and it is the dearest thing to paint. */
const HALO = { light: 0.55, radius: 8 };

export const font = (size: number, weight = 500) =>
  `${weight} ${size}px "Instrument Sans Variable", system-ui, sans-serif`;

/** Draws one frame. */
export function paint(pen: Pen, scene: Scene, { sprites, gathering }: Motion, view: View) {
  const { width, height } = pen.canvas;
  const [density, { x, y, zoom }] = [width / scene.frame.width, view.camera];
  const scale = density * zoom;
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, width / 2 + x * density, height / 2 + y * density);
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';

  if (gathering > 0) paintRing(pen, scene, gathering);
  for (const sprite of sprites) paintTether(pen, sprite, scale, view);
  for (const sprite of sprites) clearBeneath(pen, sprite, view);
  for (const sprite of sprites) paintHalo(pen, sprite, scale);
  for (const sprite of sprites) paintBody(pen, sprite, scale, view);
  for (const sprite of sprites) paintRims(pen, sprite, view);
  paintNames(pen, sprites, scene.frame.fontSize, view);
}

function paintRing(pen: Pen, { frame, outcome }: Scene, gathering: number) {
  pen.globalAlpha = gathering * (outcome ? 0.5 : 0.2);
  pen.strokeStyle = outcome ?? PAPER;
  pen.beginPath();
  pen.ellipse(0, 0, frame.ring.width / 2, frame.ring.height / 2, 0, 0, TURN);
  pen.stroke();
}

/** No line runs through a name or a figure. */
function clearBeneath(pen: Pen, { x, y, radius, arrived, bubble }: Sprite, { named, shrink }: View) {
  const { id, label, look } = bubble;
  if (arrived === 0) return;
  const half = (radius + look.rim) * 0.85;
  if (look.figure || look.seat) pen.clearRect(x - half, y - half, half * 2, half * 2);
  const [width, height] = [label.width / shrink, label.height / shrink];
  if (named.has(id)) pen.clearRect(x - width / 2, y + radius + look.rim, width, height);
}

/** A thread from a bubble's edge to its idea. It is a hairline, which is many times quicker to draw. */
function paintTether(pen: Pen, { x, y, radius, arrived, bubble }: Sprite, scale: number, { marked }: View) {
  const { tether, presence, look, id } = bubble;
  if (!tether || arrived === 0) return;
  const edge = radius / Math.hypot(tether.x - x, tether.y - y);
  const strength = marked.includes(id) ? 1 : presence.seated ? 0.5 : 0.3;
  pen.globalAlpha = Math.min(arrived * strength * Math.max(scale, 1), 1);
  pen.strokeStyle = look.colour;
  pen.lineWidth = 0.99 / scale;
  pen.beginPath();
  pen.moveTo(x + (tether.x - x) * edge, y + (tether.y - y) * edge);
  pen.lineTo(tether.x, tether.y);
  pen.stroke();
}

function paintHalo(pen: Pen, sprite: Sprite, scale: number) {
  if (sprite.light < HALO.light || sprite.radius < HALO.radius) return;
  stamp(
    pen,
    sprite,
    halo(sprite.bubble.look.colour, sprite.radius * 2 * scale),
    sprite.radius * 2.6,
    sprite.light * 0.62,
  );
}

function paintBody(pen: Pen, sprite: Sprite, scale: number, { shrink }: View) {
  const { x, y, radius, light, fill, former, lingering } = sprite;
  const { colour, figure, ink } = sprite.bubble.look;
  const [opacity, pixels] = [0.12 + 0.88 * light, radius * 2 * scale];
  if (lingering > 0) stamp(pen, sprite, pearl(former, pixels), radius, opacity * lingering);
  if (fill < 1) stamp(pen, sprite, pearl(colour, pixels), radius, opacity * (1 - lingering));
  if (fill > 0) {
    pen.globalAlpha = fill * (1 - lingering);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
    pen.fill();
  }
  if (!figure || sprite.bubble.look.radius * shrink < LEGIBLE) return;
  if (fill < 1) stroke(pen, sprite, radius, colour, 1, (0.4 + light) * (1 - lingering));
  pen.globalAlpha = 1;
  pen.fillStyle = ink;
  pen.font = font(Math.max(10 / shrink, Math.round(sprite.bubble.look.radius * 0.78)), 600);
  pen.fillText(figure, x, y + 0.5);
}

/** A seat's ring is broken while it thinks, and closes when its vote is in. */
function paintRims(pen: Pen, sprite: Sprite, { marked }: View) {
  const { seat, rim: width } = sprite.bubble.look;
  const rim = sprite.radius + width * 0.75;
  if (seat === 'thinking') {
    pen.setLineDash([(rim * TURN) / 48, (rim * TURN) / 16]);
    stroke(pen, sprite, rim, PAPER, 1.5, 0.7);
    pen.setLineDash([]);
  } else if (seat === 'sealed') stroke(pen, sprite, rim, PAPER, width * 0.3, 0.9);
  else if (seat) stroke(pen, sprite, rim, PAPER, 1, 0.6);
  if (sprite.flash > 0) stroke(pen, sprite, rim + (1 - sprite.flash) * 18, PAPER, 1.5, sprite.flash * 0.7);
  if (marked.includes(sprite.bubble.id)) stroke(pen, sprite, rim + 3, '#f5d784', 2, 1);
}

function paintNames(pen: Pen, sprites: Sprite[], size: number, { named, shrink }: View) {
  pen.font = font(size / shrink);
  for (const { x, y, radius, arrived, bubble } of sprites) {
    if (arrived === 0 || !named.has(bubble.id)) continue;
    const { seat, light, rim } = bubble.look;
    pen.globalAlpha = arrived * (seat ? 1 : 0.86);
    pen.fillStyle = seat || light > 0.5 ? PAPER : MIST;
    bubble.lines.forEach((line, index) =>
      pen.fillText(line, x, y + radius + rim + (NAME_GAP + (index + 0.6) * size * LINE_HEIGHT) / shrink),
    );
  }
}

function stroke(pen: Pen, { x, y }: Sprite, radius: number, colour: string, width: number, alpha: number) {
  pen.globalAlpha = Math.min(alpha, 1);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.stroke();
}

function stamp(pen: Pen, { x, y }: Sprite, texture: CanvasImageSource, radius: number, alpha: number) {
  pen.globalAlpha = alpha;
  pen.drawImage(texture, x - radius, y - radius, radius * 2, radius * 2);
}
