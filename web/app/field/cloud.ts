// Spreads points evenly, but not in rows, over the field and round a clearing at its centre.

import { reach, type Point, type Size } from './geometry';

const SAMPLES = 2400;
const RELAXATIONS = 6;
const SQUARENESS = 3;
/** Steps that cover a square evenly and never repeat: the powers of the plastic ratio. */
const STRIDE = { x: 0.7548776662, y: 0.569840291 };

export class Cloud {
  readonly area: number;
  readonly #samples: Point[];

  constructor(
    field: Size,
    private readonly clearing: Size,
  ) {
    this.#samples = Array.from({ length: SAMPLES }, (_, index) => ({
      x: (((index * STRIDE.x) % 1) - 0.5) * field.width,
      y: (((index * STRIDE.y) % 1) - 0.5) * field.height,
    })).filter((point) => reach(point, field, SQUARENESS) < 1 && reach(point, clearing) > 1);
    this.area = (field.width * field.height * this.#samples.length) / SAMPLES;
  }

  /** `count` points, clockwise from the top. */
  scatter(count: number): Point[] {
    const turn = ({ x, y }: Point) => Math.atan2(-x, y);
    return this.spread(this.#samples.slice(0, count)).sort((a, b) => turn(a) - turn(b));
  }

  /** Moves each point out of the clearing, then to the middle of the ground nearest it (Lloyd's method). */
  spread(points: Point[]): Point[] {
    let spread = points.map((point) => {
      const push = Math.max(1, 1 / reach(point, this.clearing));
      return { x: point.x * push, y: point.y * push };
    });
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
  points.forEach(({ x, y }, index) => {
    const distance = (x - to.x) ** 2 + (y - to.y) ** 2;
    if (distance < least) [best, least] = [index, distance];
  });
  return best;
}
