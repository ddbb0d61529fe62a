import type { Snapshot } from './types';

/** What the server put in the page, so that there is something to show before any request. */
interface Seed {
  /** The world's wording, by key. */
  labels?: Record<string, string>;
  /** Wording that the world cannot change. */
  copy?: Record<'intake_notice' | 'invitation' | 'crowded', string>;
  snapshot?: Snapshot;
}

export const seed: Seed = JSON.parse(globalThis.document?.getElementById('seed')?.textContent ?? '{}');
