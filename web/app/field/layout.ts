// Gives every bubble a spot where neither it nor its name touches another, an idea, or the edge.
// Spots are settled before anything moves, so the field glides and never jostles.

import { Cloud, nearest } from './cloud';
import { CENTRE, reach, type Box, type Frame, type Point, type Size } from './geometry';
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
/** How far a gathering closes in on its idea, which leaves a gap between it and the next. */
const PULL = 0.3;
/** How far a search goes: a bubble gives up its name sooner than its ground. */
const NAMED_STEPS = 600;
const UNNAMED_STEPS = 3000;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A spot for each body, clear of `markers`. Bodies with no goal stand round the field in the order given. */
export function layOut(frame: Frame, markers: Box[], bodies: Body[]): Spot[] {
  const leastGap = Math.min(frame.radius / 2, 5);
  const { wishes, area, cleared } = wishesOf(frame, markers, bodies);
  const ground = new Ground(frame, leastGap, [{ ...CENTRE, ...frame.heart }, ...markers]);
  const named = namedWithin(area * DENSITY, bodies, leastGap);

  // Seats choose first, and then the largest, since the small can still slip in between.
  const rank = ({ chair, seated }: Body) => (chair !== undefined ? 2 : +seated);
  const bulk = (body: Body) => areaOf(body, named.has(body), leastGap);
  const spots = new Map<Body, Spot>();
  for (const body of bodies.toSorted((a, b) => rank(b) - rank(a) || bulk(b) - bulk(a))) {
    const wish = wishes.get(body)!;
    const barred = (spot: Spot) => cleared && body.chair === undefined && reach(spot, frame.ring) < 1.1;
    const free = (spot: Spot) => ground.isFree(spot.box) && !barred(spot);
    const withName = named.has(body) ? search(body, wish, true, free) : undefined;
    const spot = withName ?? search(body, wish, false, free) ?? spotAt(body, wish, false);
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
  const chairs = bodies.filter(({ chair }) => chair !== undefined);
  const crowd = bodies.filter(({ chair }) => chair === undefined);
  const wishes = new Map(
    chairs.map((body) => [body, onRing(frame.ring, (body.chair! + 0.5) / chairs.length)]),
  );

  const cleared = chairs.length > 0 && frame.roomy;
  const clearing = cleared ? grown(frame.ring, frame.seatRadius * 4.5) : grown(frame.heart, frame.radius * 6);
  const cloud = new Cloud(grown(frame, -frame.radius * 1.5), clearing, markers, crowd.length);
  const sites = cloud.scatter();
  // Those who care most take the sites nearest their idea, and those whom nothing draws have what is left.
  const drawn = crowd.filter(({ goal }) => goal).sort((a, b) => +b.seated - +a.seated || b.care - a.care);
  for (const body of drawn) {
    const { x, y } = body.goal!;
    const [site = CENTRE] = sites.splice(nearest(sites, body.goal!), 1);
    const pull = body.goal === CENTRE ? 0 : body.seated ? 0.9 : PULL;
    wishes.set(body, { x: site.x + (x - site.x) * pull, y: site.y + (y - site.y) * pull });
  }
  crowd.filter(({ goal }) => !goal).forEach((body, index) => wishes.set(body, sites[index] ?? CENTRE));
  return { wishes, area: cloud.area, cleared };
}

/** The point that is `share` of the way round, clockwise from the top. */
function onRing({ width, height }: Size, share: number): Point {
  // Even angles would bunch the seats at the ellipse's narrow ends.
  const even = 2 * Math.PI * share;
  const turn = even - (Math.sin(2 * even) * (width - height)) / (2 * (width + height));
  return { x: (Math.sin(turn) * width) / 2, y: (-Math.cos(turn) * height) / 2 };
}

/** The nearest free spot on a sunflower's spiral round `wish`. */
function search(body: Body, wish: Point, named: boolean, free: (spot: Spot) => boolean): Spot | undefined {
  for (let step = 0; step < (named ? NAMED_STEPS : UNNAMED_STEPS); step++) {
    const [distance, turn] = [Math.sqrt(step) * 3 + step / 5, step * GOLDEN_ANGLE];
    const point = { x: wish.x + Math.cos(turn) * distance, y: wish.y + Math.sin(turn) * distance };
    const spot = spotAt(body, point, named);
    if (free(spot)) return spot;
  }
}

function spotAt({ radius, label }: Body, { x, y }: Point, named: boolean): Spot {
  const [width, height] = named && label ? [label.width, label.height] : [0, 0];
  const box = { x, y: y + height / 2, width: Math.max(radius * 2, width), height: radius * 2 + height };
  return { x, y, named, box };
}

function areaOf(body: Body, named: boolean, leastGap: number): number {
  const { width, height } = spotAt(body, CENTRE, named).box;
  return (width + leastGap) * (height + leastGap);
}
