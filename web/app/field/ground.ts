import { gap, margin, type Box, type Size } from './geometry';

const CELL = 48;

/** What is already standing on the field, filed by cell so that a box meets only its neighbours. */
export class Ground {
  readonly #columns: number;
  readonly #cells: Box[][] = [];

  constructor(
    private readonly field: Size,
    private readonly leastGap: number,
    taken: Box[],
  ) {
    this.#columns = Math.ceil(field.width / CELL) + 1;
    for (const box of taken) this.take(box);
  }

  take(box: Box) {
    this.#everyCell(box, (cell) => (this.#cells[cell] ??= []).push(box) > 0);
  }

  isFree(box: Box): boolean {
    const clear = (other: Box) => gap(other, box) >= this.leastGap;
    return (
      margin(box, this.field) >= this.leastGap &&
      this.#everyCell(box, (cell) => this.#cells[cell]?.every(clear) ?? true)
    );
  }

  #everyCell({ x, y, width, height }: Box, holds: (cell: number) => boolean): boolean {
    const left = x + (this.field.width - width - this.leastGap) / 2;
    const top = y + (this.field.height - height - this.leastGap) / 2;
    for (let row = Math.floor(top / CELL); row * CELL <= top + height + this.leastGap; row++) {
      for (let column = Math.floor(left / CELL); column * CELL <= left + width + this.leastGap; column++) {
        if (!holds(row * this.#columns + column)) return false;
      }
    }
    return true;
  }
}
