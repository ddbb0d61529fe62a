// Where a debate has got to, in words.

import type { Debate, Thought } from '../api/types';
import { label } from '../label';

/** A thought's debate, for as long as the vote is waiting for it. */
export const underWay = ({ debate, ballot }: Thought) =>
  debate && ballot?.open && debate.phase !== 'over' ? debate : undefined;

export const phaseOf = ({ phase, round }: Debate) => label(`phase.${phase}`, { round });

export function sidesOf({ positions }: Debate) {
  const count = (sign: number) => positions.filter(({ stands }) => Math.sign(stands) === sign).length;
  return { for: count(1), undecided: count(0), against: count(-1) };
}

export function leaningOf(debate: Debate): string {
  const sides = sidesOf(debate);
  return (['for', 'undecided', 'against'] as const)
    .filter((side) => side !== 'undecided' || sides[side] > 0)
    .map((side) => `${sides[side]}\u00a0${label(`side.${side}`)}`)
    .join(', ');
}

/** Who is awaited, by name while they are few. */
export function awaited(names: string[]): string {
  if (names.length === 0) return '';
  if (names.length > 2) return label('debate.many_speaking', { count: names.length });
  return label(names.length === 1 ? 'debate.one_speaking' : 'debate.two_speaking', {
    names: new Intl.ListFormat('en-GB').format(names),
  });
}
