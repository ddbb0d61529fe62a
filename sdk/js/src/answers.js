// Holds what an agent's functions return to the contract.
import { show } from './console.js';

export const TIERS = ['cheap', 'mid', 'large'];
export const FEELINGS = 'joy trust fear surprise sadness disgust anger anticipation calm'.split(' ');

/**
 * @param {string} from
 * @param {unknown} value
 */
export function points(from, value) {
  if (typeof value === 'number') {
    // `Math.round` alone would take a negative half towards zero. NaN passes neither test.
    if (value >= 0) return value > 10 ? 10 : Math.round(value);
    if (value < 0) return value < -10 ? -10 : 0 - Math.round(-value);
  }
  throw wrong(from, value, 'a number');
}

/**
 * @param {string} from
 * @param {unknown} value
 */
export function bit(from, value) {
  if (typeof value !== 'boolean') throw wrong(from, value, 'true or false');
  return value ? 1 : 0;
}

/**
 * @param {string} from
 * @param {unknown} value
 * @param {unknown[]} choices
 */
export function oneOf(from, value, choices) {
  if (!choices.includes(value)) throw wrong(from, value, `one of ${show(choices)}`);
  return value;
}

/**
 * @param {string} from
 * @param {unknown} value
 */
export function newMemory(from, value) {
  if (value != null && !(value instanceof Uint8Array)) throw wrong(from, value, 'a Uint8Array or nothing');
  return value ?? null;
}

/**
 * @param {string} from
 * @param {unknown} value
 * @param {string} wanted
 */
function wrong(from, value, wanted) {
  return new TypeError(`\`${from}\` must return ${wanted}, but returned ${show(value)}`);
}
