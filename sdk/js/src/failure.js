/* global HUMAN42_ORIGINS */
import { exit } from 'wasi:cli/exit@0.2.12';
import { openLog, show } from './console.js';

/**
 * Makes each of an interface's functions explain its failure in terms of the agent's own source.
 * @param {Record<string, (...values: unknown[]) => unknown>} functions
 */
export function explained(functions) {
  const entries = Object.entries(functions).map(([name, call]) => [
    name,
    (/** @type {unknown[]} */ ...values) => {
      openLog();
      try {
        return call(...values);
      } catch (error) {
        console.error(explain(error));
        // An exception would end in the engine's own panic, and bury this.
        exit({ tag: 'err' });
      }
    },
  ]);
  return Object.fromEntries(entries);
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof Error)) return `uncaught ${show(error)}`;
  const frames = [...(error.stack ?? '').matchAll(/at (.+) \(.+:(\d+):\d+\)/g)]
    .filter(([, , line]) => line in HUMAN42_ORIGINS)
    .map(([, name, line]) => `  at ${name} (${HUMAN42_ORIGINS[line]})`);
  return [error, ...new Set(frames)].join('\n');
}
