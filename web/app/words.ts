// How the page says what the server publishes as codes and numbers.

import type { Ballot, Thought } from './api/types';
import { leaningOf, underWay } from './debate/progress';
import { label } from './label';

export const signed = (value: number) => (value > 0 ? `+${value}` : `${value}`.replace('-', '−'));

export const rounded = (value: number) => Math.round(value * 10) / 10;

export const percent = (share: number, digits = 0) => `${(share * 100).toFixed(digits)}%`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const dateOf = (time: number) => new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });

export const textOf = ({ text, status }: Pick<Thought, 'text' | 'status'>) =>
  text ?? label(status === 'redacted' ? 'thought.removed' : 'thought.private');

const OPENING_CHARACTERS = 60;

/** Enough of a thought to know it by, isolated so that its direction cannot spill into the words round it. */
export function openingOf(thought: Thought): string {
  const characters = [...textOf(thought)];
  const cut = characters.length > OPENING_CHARACTERS ? '…' : '';
  return `\u2068${characters.slice(0, OPENING_CHARACTERS).join('')}${cut}\u2069`;
}

export const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names);

/** `blast_radius` as "blast radius", and `topic.invested` as "topic: invested". */
export const featureName = (name: string) => name.replaceAll('_', ' ').replace('.', ': ');

/** How a list of scores or stances divides. */
export function split(values: number[]): string {
  const count = (sign: number) => values.filter((value) => Math.sign(value) === sign).length;
  const sides = [`${count(1)} ${label('side.for')}`, `${count(-1)} ${label('side.against')}`];
  return [...sides, ...(count(0) > 0 ? [`${count(0)} ${label('side.unmoved')}`] : [])].join(', ');
}

/** The figure that goes with a thought's status, if it has one yet. */
export function progress(thought: Thought): string {
  const { ballot, scores } = thought;
  const debate = underWay(thought);
  if (debate) return label('progress.leaning', { leaning: leaningOf(debate) });
  if (ballot) return ballotProgress(ballot);
  return scores ? label('progress.instincts', { split: split(Object.values(scores)) }) : '';
}

function ballotProgress({ open, cast, seats, votes, total, needed }: Ballot): string {
  if (open) return label('progress.sealed', { cast: cast.length, seats: seats.length });
  if (total !== null && needed !== null)
    return label('progress.total', { total: signed(total), needed: signed(needed) });
  return votes.length > 0 ? split(votes.map(({ stance }) => stance)) : '';
}

export function ago(then: number, now: number): string {
  const minutes = Math.floor((now - then) / 60_000);
  if (minutes < 1) return label('time.now');
  if (minutes < 60) return label('time.minutes', { count: minutes });
  if (minutes < 24 * 60) return label('time.hours', { count: Math.floor(minutes / 60) });
  return dateOf(then);
}

export function countdown(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
