// Gives every bubble a spot where neither it nor its name touches another, the thought, or the edge.
// Spots are settled before anything moves, so the field glides and never jostles.

import { Cloud } from './cloud';
import { clamp, gap, margin, type Box, type Frame, type Point, type Size } from './geometry';

export interface Body {
  radius: number;
  /** The room that its name takes beneath it, or none if it goes without. */
  label: Size | undefined;
  /** Whether it sits on the ring. */
  seated: boolean;
  /** Where names do not all fit, the higher go first. */
  prominence: number;
}

export interface Spot extends Point {
  named: boolean;
  /** All that it covers. */
  box: Box;
  /** How far it may drift along either axis without meeting a drifting neighbour. */
  roam: number;
}

const LEAST_GAP = 4;
const LONGEST_ROAM = 9;
/** The share of the cloud that bubbles and names may cover. */
const DENSITY = 0.62;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A spot for each body. Neighbours in `bodies` are neighbours round the field. */
export function layOut(frame: Frame, bodies: Body[]): Spot[] {
  const { wishes, area } = wishesOf(frame, bodies);
  const heart = { x: 0, y: 0, ...frame.heart };
  const taken: Box[] = [heart];
  const named = namedWithin(area * DENSITY, bodies);
  const free = (spot: Spot) =>
    margin(spot.box, frame) >= LEAST_GAP && taken.every((box) => gap(box, spot.box) >= LEAST_GAP);

  // Seats choose first, and then the largest, since the small can still slip in between.
  const bulk = (body: Body) => areaOf(body, named.has(body));
  const spots = new Map<Body, Spot>();
  for (const body of bodies.toSorted((a, b) => +b.seated - +a.seated || bulk(b) - bulk(a))) {
    const wish = wishes.get(body)!;
    const withName = named.has(body) ? search(body, wish, true, free) : undefined;
    const spot = withName ?? search(body, wish, false, free) ?? spotAt(body, wish, false);
    taken.push(spot.box);
    spots.set(body, spot);
  }

  return bodies.map((body) => {
    const spot = spots.get(body)!;
    const gaps = taken.filter((box) => box !== spot.box).map((box) => (gap(box, spot.box) - LEAST_GAP) / 2);
    const room = Math.min(margin(spot.box, frame), ...gaps);
    return { ...spot, roam: body.seated ? 0 : clamp(room, 0, LONGEST_ROAM) };
  });
}

/** Every seat, and the most prominent of the crowd for as long as the crowd fits in `area`. */
function namedWithin(area: number, bodies: Body[]): Set<Body> {
  const named = new Set(bodies.filter((body) => body.seated));
  const crowd = bodies.filter((body) => !body.seated);
  let spare = area - crowd.reduce((sum, body) => sum + areaOf(body, false), 0);
  for (const body of crowd.sort((a, b) => b.prominence - a.prominence)) {
    spare -= areaOf(body, true) - areaOf(body, false);
    if (body.label && spare >= 0) named.add(body);
  }
  return named;
}

/** Where each would stand if it had no size, and how much ground the crowd has. */
function wishesOf(frame: Frame, bodies: Body[]) {
  const grown = ({ width, height }: Size, by: number) => ({ width: width + by * 1.3, height: height + by });
  const field = grown(frame, -frame.radius * 1.5);
  const resting = new Cloud(field, grown(frame.heart, frame.radius * 6));
  const homes = resting.scatter(bodies.length);
  const wishes = new Map(bodies.map((body, index) => [body, homes[index] ?? { x: 0, y: 0 }]));
  const seats = bodies.filter((body) => body.seated);
  if (seats.length === 0) return { wishes, area: resting.area };

  const { width, height } = frame.ring;
  seats.forEach((seat, index) => {
    // Even angles would bunch the seats at the ellipse's narrow ends.
    const even = (2 * Math.PI * index) / seats.length;
    const turn = even - (Math.sin(2 * even) * (width - height)) / (2 * (width + height));
    wishes.set(seat, {
      x: (Math.sin(turn) * width) / 2,
      y: (-Math.cos(turn) * height) / 2,
    });
  });
  if (!frame.roomy) return { wishes, area: resting.area };

  const receded = new Cloud(field, grown(frame.ring, frame.seatRadius * 5));
  const crowd = bodies.filter((body) => !body.seated);
  receded
    .spread(crowd.map((body) => wishes.get(body)!))
    .forEach((point, index) => wishes.set(crowd[index]!, point));
  return { wishes, area: receded.area };
}

/** The nearest free spot on a sunflower's spiral round `wish`. */
function search(body: Body, wish: Point, named: boolean, free: (spot: Spot) => boolean): Spot | undefined {
  for (let step = 0; step < (named ? 1500 : 4000); step++) {
    const [distance, turn] = [Math.sqrt(step) * 4, step * GOLDEN_ANGLE];
    const point = { x: wish.x + Math.cos(turn) * distance, y: wish.y + Math.sin(turn) * distance };
    const spot = spotAt(body, point, named);
    if (free(spot)) return spot;
  }
}

function spotAt({ radius, label }: Body, { x, y }: Point, named: boolean): Spot {
  const { width, height } = named && label ? label : { width: 0, height: 0 };
  const box = { x, y: y + height / 2, width: Math.max(radius * 2, width), height: radius * 2 + height };
  return { x, y, named, box, roam: 0 };
}

function areaOf(body: Body, named: boolean): number {
  const { width, height } = spotAt(body, { x: 0, y: 0 }, named).box;
  return (width + LEAST_GAP) * (height + LEAST_GAP);
}
