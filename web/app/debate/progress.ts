// Where a debate has got to, in words.

import type { Debate, Thought } from '../api/types';

/** A thought's debate, for as long as the vote is waiting for it. */
export const underWay = ({ debate, ballot }: Thought) =>
  debate && ballot?.open && debate.phase !== 'over' ? debate : undefined;

export function phaseOf({ phase, round }: Debate): string {
  return {
    statements: 'Opening statements',
    conversation: 'The floor is open',
    debate: `Debate, round ${round}`,
    reconsidering: `Reconsidering after round ${round}`,
    pause: round > 0 ? `A pause after round ${round}` : 'A pause',
    quiet: 'Quiet before the vote',
    over: 'The debate is over',
  }[phase];
}

export function sidesOf({ positions }: Debate) {
  const count = (sign: number) => positions.filter(({ stands }) => Math.sign(stands) === sign).length;
  return { for: count(1), undecided: count(0), against: count(-1) };
}

export function leaningOf(debate: Debate): string {
  const sides = Object.entries(sidesOf(debate)).filter(([side, count]) => side !== 'undecided' || count > 0);
  return sides.map(([side, count]) => `${count}\u00a0${side}`).join(', ');
}

/** Who is awaited, by name while they are few. */
export function awaited(names: string[]): string {
  if (names.length === 0) return '';
  if (names.length > 2) return `${names.length} agents are about to speak`;
  return `${names.join(' and ')} ${names.length === 1 ? 'is' : 'are'} speaking`;
}
