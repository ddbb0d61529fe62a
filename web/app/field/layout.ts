// Gives every bubble a spot where neither it nor its name touches another, an idea, or the edge.
// Spots are settled before anything moves, so the field glides and never jostles.

import { Cloud } from './cloud';
import type { Box, Frame, Point, Size } from './geometry';
import { Ground } from './ground';

export interface Body {
  radius: number;
  /** The room that its name takes beneath it, or none if it goes without. */
  label: Size | undefined;
  /** Its place round the lit ring, from 0. */
  chair: number | undefined;
  /** Where the idea is that it has gone to. */
  goal: Point | undefined;
  /** Whether it sits on that idea's committee, and so stands as close as it can. */
  seated: boolean;
  /** The higher stand nearer their idea, and are named first. */
  care: number;
}

export interface Spot extends Point {
  named: boolean;
  /** All that it covers. */
  box: Box;
}

/** The share of the cloud that bubbles and names may cover. */
const DENSITY = 0.58;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A spot for each body, clear of `markers`. Bodies with no goal stand round the field in the order given. */
export function layOut(frame: Frame, markers: Box[], bodies: Body[]): Spot[] {
  const leastGap = Math.min(frame.radius / 2, 5);
  const { wishes, area } = wishesOf(frame, markers, bodies);
  const ground = new Ground(frame, leastGap, [{ x: 0, y: 0, ...frame.heart }, ...markers]);
  const named = namedWithin(area * DENSITY, bodies, leastGap);

  // Seats choose first, and then the largest, since the small can still slip in between.
  const rank = ({ chair, seated }: Body) => (chair !== undefined ? 2 : +seated);
  const bulk = (body: Body) => areaOf(body, named.has(body), leastGap);
  const spots = new Map<Body, Spot>();
  for (const body of bodies.toSorted((a, b) => rank(b) - rank(a) || bulk(b) - bulk(a))) {
    const wish = wishes.get(body)!;
    const withName = named.has(body) ? search(body, wish, true, ground) : undefined;
    const spot = withName ?? search(body, wish, false, ground) ?? spotAt(body, wish, false);
    ground.take(spot.box);
    spots.set(body, spot);
  }
  return bodies.map((body) => spots.get(body)!);
}

/** Every lit seat, and those of the crowd who care most for as long as the crowd fits in `area`. */
function namedWithin(area: number, bodies: Body[], leastGap: number): Set<Body> {
  const named = new Set(bodies.filter(({ chair }) => chair !== undefined));
  const crowd = bodies.filter((body) => !named.has(body));
  let spare = area - crowd.reduce((sum, body) => sum + areaOf(body, false, leastGap), 0);
  for (const body of crowd.sort((a, b) => b.care - a.care)) {
    spare -= areaOf(body, true, leastGap) - areaOf(body, false, leastGap);
    if (body.label && spare >= 0) named.add(body);
  }
  return named;
}

/** Where each would stand if it had no size, and how much ground the crowd has. */
function wishesOf(frame: Frame, markers: Box[], bodies: Body[]) {
  const grown = ({ width, height }: Size, by: number) => ({ width: width + by * 1.3, height: height + by });
  const field = grown(frame, -frame.radius * 1.5);
  const open = new Cloud(field, grown(frame.heart, frame.radius * 6), markers);
  const homes = open.scatter(bodies.length);
  const wishes = new Map(bodies.map((body, index) => [body, drawn(body, homes[index] ?? { x: 0, y: 0 })]));

  const chairs = bodies.filter(({ chair }) => chair !== undefined);
  for (const body of chairs) wishes.set(body, onRing(frame.ring, (body.chair! + 0.5) / chairs.length));

  const cleared = chairs.length > 0 && frame.roomy;
  const cloud = cleared ? new Cloud(field, grown(frame.ring, frame.seatRadius * 5), markers) : open;
  const crowd = bodies.filter(({ chair, seated }) => chair === undefined && !seated);
  // A few rounds loosen each gathering. Many would spread it until nobody could see it.
  const loosened = cloud.spread(
    crowd.map((body) => wishes.get(body)!),
    2,
  );
  loosened.forEach((point, index) => wishes.set(crowd[index]!, point));
  return { wishes, area: cloud.area };
}

/** Part of the way from `home` to its idea: the further, the more it cares. */
function drawn({ goal, seated, care }: Body, home: Point): Point {
  if (!goal) return home;
  const left = seated ? 0.02 : Math.max(0.3 - care * 0.025, 0.05);
  return { x: goal.x + (home.x - goal.x) * left, y: goal.y + (home.y - goal.y) * left };
}

/** The point that is `share` of the way round, clockwise from the top. */
function onRing({ width, height }: Size, share: number): Point {
  // Even angles would bunch the seats at the ellipse's narrow ends.
  const even = 2 * Math.PI * share;
  const turn = even - (Math.sin(2 * even) * (width - height)) / (2 * (width + height));
  return { x: (Math.sin(turn) * width) / 2, y: (-Math.cos(turn) * height) / 2 };
}

/** The nearest free spot on a sunflower's spiral round `wish`. */
function search(body: Body, wish: Point, named: boolean, ground: Ground): Spot | undefined {
  for (let step = 0; step < (named ? 1200 : 5000); step++) {
    const [distance, turn] = [Math.sqrt(step) * 3 + step / 14, step * GOLDEN_ANGLE];
    const point = { x: wish.x + Math.cos(turn) * distance, y: wish.y + Math.sin(turn) * distance };
    const spot = spotAt(body, point, named);
    if (ground.isFree(spot.box)) return spot;
  }
}

function spotAt({ radius, label }: Body, { x, y }: Point, named: boolean): Spot {
  const [width, height] = named && label ? [label.width, label.height] : [0, 0];
  const box = { x, y: y + height / 2, width: Math.max(radius * 2, width), height: radius * 2 + height };
  return { x, y, named, box };
}

function areaOf(body: Body, named: boolean, leastGap: number): number {
  const { width, height } = spotAt(body, { x: 0, y: 0 }, named).box;
  return (width + leastGap) * (height + leastGap);
}
