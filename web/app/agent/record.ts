// An agent's record, in words.

import type { Agent } from '../api/types';
import { counted } from '../words';

export function divergenceOf({ divergence: { votes, differed, reversed } }: Agent): string {
  if (votes === 0) return 'no claims yet';
  return `${differed} of ${counted(votes, 'vote')}${reversed > 0 ? `, ${reversed} reversed` : ''}`;
}

export function driftOf({ drift }: Agent): string {
  if (drift <= 0) return 'none';
  return drift < 0.001 ? 'under 0.001' : drift.toFixed(3);
}
