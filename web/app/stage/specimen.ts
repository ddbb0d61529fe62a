// Thoughts for tests.

import type { Ballot, Thought } from '../api/types';

/** A thought that `seats` have passed, with `changes` made to it. */
export function passed(seats: string[], changes: Partial<Thought> = {}): Thought {
  const ballot: Ballot = {
    open: false,
    seats,
    projections: {},
    cast: seats,
    blocked: [],
    declined: [],
    votes: seats.map((agent) => ({
      agent,
      stance: 7,
      natural: 5,
      anchor: 5,
      tier: 'mid',
      rationale: 'Yes.',
      cast_at: 0,
    })),
    total: 7 * seats.length,
    needed: 3 * seats.length,
    maximum: 10 * seats.length,
    dissent: null,
  };
  return {
    id: '1',
    status: 'graduated',
    text: 'Plant a tree.',
    source: 'visitor',
    author: null,
    name: null,
    received_at: 0,
    ended_at: 0,
    explanation: 'It passed.',
    class: 'ordinary',
    readings: {},
    scores: Object.fromEntries(seats.map((agent) => [agent, 5])),
    total: 5 * seats.length,
    ballot,
    ...changes,
  };
}
