// How the page says what the server publishes as codes and numbers.

import type { AgentState, Ballot, Category, Status, Thought } from './api/types';
import { leaningOf, underWay } from './debate/progress';

export const STATUSES: Record<Status, string> = {
  queued: 'Waiting to be read',
  held: 'Held for review',
  scored: 'Scored',
  deliberating: 'In committee',
  graduated: 'Passed',
  abandoned: 'Voted down',
  answered: 'Answered',
  unseated: 'No committee',
  parked: 'Parked',
  expired: 'Expired',
  shed: 'Crowded out',
  moderated: 'Not accepted',
  redacted: 'Removed',
};

export const AGENT_STATES: Record<AgentState, string> = {
  proposed: 'Proposed',
  active: 'Active',
  quarantined: 'Quarantined',
  archived: 'Archived',
  revived: 'Revived',
};

export const CATEGORIES: Record<Category, { one: string; many: string; meaning: string }> = {
  emotion: { one: 'Emotion', many: 'Emotions', meaning: 'What the mind feels.' },
  facet: { one: 'Facet', many: 'Facets', meaning: 'Traits of its personality.' },
  archetype: { one: 'Archetype', many: 'Archetypes', meaning: 'Characters from its stories.' },
  habit: { one: 'Habit', many: 'Habits', meaning: 'Its biases and reflexes.' },
  'default-mode': {
    one: 'Daydreamer',
    many: 'Daydreamers',
    meaning: 'They have ideas when nobody else does.',
  },
  region: {
    one: 'Region',
    many: 'Regions',
    meaning: 'They neither score nor vote. They stir and calm other agents, and so change who is seated.',
  },
};

export const signed = (value: number) => (value > 0 ? `+${value}` : `${value}`.replace('-', '−'));

export const rounded = (value: number) => Math.round(value * 10) / 10;

export const percent = (share: number, digits = 0) => `${(share * 100).toFixed(digits)}%`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const dateOf = (time: number) => new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });

export const textOf = ({ text, status }: Pick<Thought, 'text' | 'status'>) =>
  text ?? (status === 'redacted' ? 'These words were removed.' : 'These words are not public.');

/** `blast_radius` as "blast radius", and `topic.invested` as "topic: invested". */
export const featureName = (name: string) => name.replaceAll('_', ' ').replace('.', ': ');

/** How a list of scores or stances divides. */
export function split(values: number[]): string {
  const count = (sign: number) => values.filter((value) => Math.sign(value) === sign).length;
  return `${count(1)} for, ${count(-1)} against${count(0) > 0 ? `, ${count(0)} unmoved` : ''}`;
}

/** The figure that goes with a thought's status, if it has one yet. */
export function progress(thought: Thought): string {
  const { ballot, scores } = thought;
  const debate = underWay(thought);
  if (debate) return `Leaning ${leaningOf(debate)}`;
  if (ballot) return ballotProgress(ballot);
  return scores ? `Instincts: ${split(Object.values(scores))}` : '';
}

function ballotProgress({ open, cast, seats, votes, total, needed }: Ballot): string {
  if (open) return `${cast.length} of ${seats.length} votes sealed`;
  if (total !== null && needed !== null) return `total ${signed(total)}, needed ${signed(needed)}`;
  return votes.length > 0 ? split(votes.map(({ stance }) => stance)) : '';
}

export function ago(then: number, now: number): string {
  const minutes = Math.floor((now - then) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return dateOf(then);
}

export function countdown(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
