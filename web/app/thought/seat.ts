import type { Ballot, Vote } from '../api/types';

type Progress =
  | { state: 'thinking' | 'sealed' | 'declined' }
  | { state: 'blocked'; why: string }
  | { state: 'revealed'; vote: Vote };

/** All that may be known of one seat. */
export type Seat = Progress & { claim: { stance: number; open: boolean } | undefined };

export function seatOf(ballot: Ballot, agent: string): Seat | undefined {
  if (!ballot.seats.includes(agent)) return undefined;
  // An agent may be called `constructor`, which every object seems to hold.
  const claim = Object.hasOwn(ballot.projections, agent)
    ? { stance: ballot.projections[agent]!, open: ballot.open }
    : undefined;
  return { ...progressOf(ballot, agent), claim };
}

function progressOf(ballot: Ballot, agent: string): Progress {
  const vote = ballot.votes.find((vote) => vote.agent === agent);
  const blocked = ballot.blocked.find((seat) => seat.agent === agent);
  if (ballot.declined.includes(agent)) return { state: 'declined' };
  if (vote) return { state: 'revealed', vote };
  if (blocked) return { state: 'blocked', why: blocked.why };
  return { state: ballot.cast.includes(agent) ? 'sealed' : 'thinking' };
}
