// Spreads points evenly, but not in rows, over the field and round a clearing at its centre.

import { gap, reach, type Box, type Point, type Size } from './geometry';

/** Samples of the ground for each point that is to be placed on it, and the fewest that give its area. */
const SAMPLES = { each: 8, least: 600 };
const RELAXATIONS = 5;
const SQUARENESS = 3.5;
/** Steps that cover a square evenly and never repeat: the powers of the plastic ratio. */
const STRIDE = { x: 0.7548776662, y: 0.569840291 };

export class Cloud {
  readonly area: number;
  readonly #samples: Point[];

  constructor(
    field: Size,
    clearing: Size,
    obstacles: Box[],
    private readonly count: number,
  ) {
    const length = Math.max(count * SAMPLES.each, SAMPLES.least);
    this.#samples = Array.from({ length }, (_, index) => ({
      x: (((index * STRIDE.x) % 1) - 0.5) * field.width,
      y: (((index * STRIDE.y) % 1) - 0.5) * field.height,
    }))
      .filter((point) => reach(point, field, SQUARENESS) < 1 && reach(point, clearing) > 1)
      .filter((point) => obstacles.every((box) => gap(box, { ...point, width: 0, height: 0 }) > 0));
    this.area = (field.width * field.height * this.#samples.length) / length;
  }

  /** The points, clockwise from the top. */
  scatter(): Point[] {
    const turn = ({ x, y }: Point) => Math.atan2(-x, y);
    return this.#spread(this.#samples.slice(0, this.count)).sort((a, b) => turn(a) - turn(b));
  }

  /** Moves each point to the middle of the ground nearest it, a few times over (Lloyd's method). */
  #spread(points: Point[]): Point[] {
    let spread = points;
    for (let round = 0; round < RELAXATIONS && spread.length > 0; round++) {
      const cells = spread.map((point) => ({ ...point, count: 1 }));
      for (const sample of this.#samples) {
        const cell = cells[nearest(spread, sample)]!;
        cell.x += sample.x;
        cell.y += sample.y;
        cell.count++;
      }
      spread = cells.map(({ x, y, count }) => ({ x: x / count, y: y / count }));
    }
    return spread;
  }
}

/** The index of the point nearest to `to`. */
export function nearest(points: Point[], to: Point): number {
  let [best, least] = [-1, Infinity];
  for (let index = 0; index < points.length; index++) {
    const dx = points[index]!.x - to.x;
    const dy = points[index]!.y - to.y;
    if (dx * dx + dy * dy >= least) continue;
    best = index;
    least = dx * dx + dy * dy;
  }
  return best;
}
