import type { Agent } from '../api/types';

/** The roster also lists agents that are waiting to join, or have been taken out. */
export const takesPart = ({ state }: Agent) => state === 'active' || state === 'revived';
