// Thoughts for tests.

import type { Ballot, Debate, Thought } from '../api/types';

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
      projection: null,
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
    debate: null,
    outcome: null,
    amendment: null,
    stakes: [],
    sway: [],
    ...changes,
  };
}

/** A thought whose seats are still arguing, each from the stance given. */
export function debated(stances: Record<string, number>): Thought {
  const thought = passed(Object.keys(stances), { status: 'deliberating', ended_at: null });
  const debate: Debate = {
    phase: 'debate',
    round: 1,
    speaking: [],
    resumes_at: null,
    allowance: 20,
    allowance_left: 20,
    positions: Object.entries(stances).map(([agent, stands]) => ({
      agent,
      natural: 5,
      tier: 'mid',
      anchor: 5,
      stands,
    })),
    turns: [],
    recalled: [],
  };
  const open = { open: true, projections: stances, cast: [], votes: [], total: null };
  return { ...thought, debate, ballot: { ...thought.ballot!, ...open } };
}
