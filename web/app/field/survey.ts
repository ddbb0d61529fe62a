// What the field says, before it has a shape: the canvas and the text view both start from here.

import type { Agent, Thought } from '../api/types';

export interface Survey {
  /** The thought in the light. */
  lit: Thought | undefined;
  /** The other ideas on show. */
  rim: Thought[];
  presences: Presence[];
}

export interface Presence {
  agent: Agent;
  /** The idea that it has gone to, if any moves it. */
  idea: Thought | undefined;
  /** Whether it is there as one of the committee. */
  seated: boolean;
  /** How much that idea moves it, for or against, from 0 to 10. */
  care: number;
}

/** The size of natural score from which an agent is drawn to an idea. */
export const STIRRED = 3;

/** The rim has `room` for so many ideas: committees first, then the waiting, then the latest verdicts. */
export function surveyOf(agents: Agent[], show: Thought[], lit: Thought | undefined, room: number): Survey {
  const rank = ({ status, ended_at }: Thought) => (status === 'deliberating' ? 0 : ended_at === null ? 1 : 2);
  const rim = show
    .filter(({ id, text, scores }) => id !== lit?.id && text !== null && scores !== null)
    .sort((a, b) => rank(a) - rank(b) || (b.ended_at ?? 0) - (a.ended_at ?? 0))
    .slice(0, room);
  return { lit, rim, presences: agents.map((agent) => presenceOf(agent, lit, rim)) };
}

function presenceOf(agent: Agent, lit: Thought | undefined, rim: Thought[]): Presence {
  const careFor = (idea: Thought | undefined) => Math.abs(idea?.scores?.[agent.id] ?? 0) || 0;
  const current = [...(lit ? [lit] : []), ...rim.filter(({ ended_at }) => ended_at === null)];
  const seat = current.find(({ ballot }) => ballot?.seats.includes(agent.id));
  const keenest = (ideas: Thought[]) =>
    ideas.filter((idea) => careFor(idea) >= STIRRED).sort((a, b) => careFor(b) - careFor(a))[0];
  // A verdict keeps only those whom nothing live has called away.
  const idea = seat ?? (lit?.author === agent.id ? lit : undefined) ?? keenest(current) ?? keenest(rim);
  return { agent, idea, seated: seat !== undefined, care: careFor(idea) };
}
