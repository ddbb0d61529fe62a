/** @import * as api from 'human42-agent' */
/** @import { Pool } from './pool.js' */

/** @type {(keyof api.Readings)[]} */
const FEATURES = [
  // each feature: '{camel}',
  'length',
  'specificity',
  'actionability',
  'isQuestion',
  'selfReference',
  'sourceDefaultMode',
  'sourceVisitor',
  'sourceOwner',
  'sourceAgent',
  'sourceFeedback',
  'attributed',
  'noveltyRecent',
  'noveltyCorpus',
  'repetition',
  'costImplication',
  'revenueImplication',
  'capitalRequired',
  'paybackHorizon',
  'reversibility',
  'blastRadius',
  'externalAction',
  'cageTouching',
  'safetyRisk',
  'valence',
  'arousal',
  'surprise',
  'urgency',
  'timeHorizon',
  'effort',
  'confidence',
  // end of features
];

/** One row of a pool, read on demand. */
class Idea {
  #pool;
  #row;

  /**
   * @param {Pool} pool
   * @param {number} row
   */
  constructor(pool, row) {
    this.#pool = pool;
    this.#row = row;
  }

  static {
    FEATURES.forEach((feature, column) =>
      Object.defineProperty(this.prototype, feature, {
        /** @this {Idea} */
        get() {
          return this.#pool.columns[column].readings[this.#row] / 1000;
        },
      }),
    );
    // A misspelt feature would be `undefined`, which compares false in silence. Only a miss gets this far.
    Object.setPrototypeOf(this.prototype, new Proxy({}, { get: inherited }));
  }

  get weighted() {
    return this.#pool.weighted(this.#row);
  }

  get memory() {
    return this.#pool.memory;
  }

  /** @param {string} name */
  topic(name) {
    return this.#pool.topic(name).readings[this.#row] / 1000;
  }

  /** @param {api.Feature} feature */
  weight(feature) {
    return this.#pool.column(feature).weight / 100;
  }

  /** @param {api.Feature} feature */
  typical(feature) {
    return this.#pool.column(feature).typical / 1000;
  }

  /** A line of the file that `human42 agent try --readings` takes. */
  toJSON() {
    return Object.fromEntries(this.#pool.columns.map((it) => [it.feature, it.readings[this.#row] / 1000]));
  }
}

/**
 * @param {Pool} pool
 * @param {number} row
 */
export const ideaAt = (pool, row) => /** @type {Idea & api.Readings} */ (new Idea(pool, row));

/**
 * @param {object} base
 * @param {string | symbol} key
 */
function inherited(base, key) {
  if (typeof key === 'symbol' || key in base) return Reflect.get(base, key);
  const meant = FEATURES.find((it) => it.toLowerCase() === key.replace(/[._]/g, '').toLowerCase());
  const help = meant ? `did you mean \`${meant}\`?` : `its features are ${FEATURES.join(', ')}`;
  throw new TypeError(`an idea has no \`${key}\`; ${help}`);
}
