/** @import { Refusal } from 'human42-agent' */
import * as host from 'human42:agent/files@1.0.0';
import { show } from './console.js';

export class Refused extends Error {
  /** @override */
  name = 'Refused';

  /**
   * @param {string} action
   * @param {Refusal} code
   */
  constructor(action, code) {
    super(`cannot ${action}: ${code}`);
    this.code = code;
  }
}

/** @type {typeof import('human42-agent').files} */
export const files = {
  read: (name) => attempt(`read ${checked(name)}`, () => host.read(name)),
  write(name, data) {
    if (!(data instanceof Uint8Array)) throw new TypeError(`a file holds a Uint8Array, not ${show(data)}`);
    attempt(`write ${checked(name)}`, () => host.write(name, data));
  },
  names: () => attempt('list files', host.names),
  remove: (name) => attempt(`remove ${checked(name)}`, () => host.remove(name)),
};

/**
 * The engine traps on an argument of the wrong type, without saying where.
 * @param {unknown} name
 */
function checked(name) {
  if (typeof name !== 'string') throw new TypeError(`a file's name is a string, not ${show(name)}`);
  return show(name);
}

/**
 * @template T
 * @param {string} action
 * @param {() => T} call
 */
function attempt(action, call) {
  try {
    return call();
  } catch (error) {
    throw new Refused(action, /** @type {{ payload: Refusal }} */ (error).payload);
  }
}
