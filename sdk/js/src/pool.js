/** @import * as wit from 'human42:agent/types@1.0.0' */

/** Hundredths of a weight times thousandths of a reading. */
const POINT = 100_000;

/** The columns of one call. Nothing is worked out until an idea asks for it. */
export class Pool {
  /**
   * @param {wit.Pool} pool
   * @param {Uint8Array} memory
   */
  constructor({ ideas, columns }, memory) {
    this.size = ideas;
    this.memory = memory;
    this.columns = columns.map(({ readings: { buffer, byteOffset }, ...column }) => ({
      ...column,
      readings: new Int16Array(buffer, byteOffset, ideas),
    }));
    this.named = new Map(this.columns.map((column) => [column.feature, column]));
  }

  /** @type {Int32Array | undefined} */
  #sums;

  /** @param {number} row */
  weighted(row) {
    return (this.#sums ??= this.#sum())[row] / POINT;
  }

  #sum() {
    const { size } = this;
    const sums = new Int32Array(size);
    for (const { weight, typical, readings } of this.columns) {
      if (weight === 0) continue;
      for (let row = 0; row < size; row++) sums[row] += weight * (readings[row] - typical);
    }
    return sums;
  }

  /** @param {string} feature */
  column(feature) {
    return this.named.get(feature) ?? this.#unknown('feature', feature, '');
  }

  /** @param {string} name */
  topic(name) {
    return this.named.get(`topic.${name}`) ?? this.#unknown('topic', name, 'topic.');
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {string} prefix
   * @returns {never}
   */
  #unknown(kind, name, prefix) {
    const known = [...this.named.keys()].filter((it) => it.startsWith(prefix));
    const list = known.map((it) => it.slice(prefix.length)).join(', ');
    throw new RangeError(`unknown ${kind} \`${name}\`; this agent has ${list || 'none'}`);
  }
}
