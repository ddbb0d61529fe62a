// The engine has no console, so this one writes to the guest's log.
import { line } from 'human42:agent/log@1.0.0';

/**
 * A module's top level runs during the build, where there is no log. Its lines wait here.
 * @type {string[] | undefined}
 */
let waiting = [];

/** @param {unknown[]} values */
function log(...values) {
  const text = values.map((value) => (typeof value === 'string' ? value : show(value))).join(' ');
  if (waiting) waiting.push(text.toWellFormed());
  else line(text.toWellFormed());
}

Object.assign(globalThis, { console: { log, debug: log, info: log, warn: log, error: log } });

export function openLog() {
  waiting?.forEach((text) => line(text));
  waiting = undefined;
}

/**
 * Any value, in a form that a person can read.
 * @param {unknown} value
 * @param {unknown[]} parents
 * @returns {string}
 */
export function show(value, parents = []) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise';
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  if (parents.includes(value)) return '(circular)';
  const inner = (/** @type {unknown} */ item) => show(item, [...parents, value]);
  if ('toJSON' in value && typeof value.toJSON === 'function') return inner(value.toJSON());
  if (Symbol.iterator in value)
    return `[${Array.from(/** @type {Iterable<unknown>} */ (value), inner).join(', ')}]`;
  const fields = Object.entries(value).map(([key, item]) => `${key}: ${inner(item)}`);
  return `{ ${fields.join(', ')} }`;
}
