import type { Ballot, Vote } from '../api/types';

type Progress =
  | { state: 'thinking' | 'sealed' | 'declined' }
  | { state: 'blocked'; why: string }
  | { state: 'revealed'; vote: Vote };

/** All that may be known of one seat. */
export type Seat = Progress & { claim: ReturnType<typeof claimOf> };

export function seatOf(ballot: Ballot, agent: string): Seat | undefined {
  if (!ballot.seats.includes(agent)) return undefined;
  return { ...progressOf(ballot, agent), claim: claimOf(ballot, agent) };
}

/** The stance that a seat or the author shows, or showed before it voted. */
export function claimOf({ votes, projections, open }: Ballot, agent: string) {
  // An agent may be called `constructor`, which every object seems to hold.
  const shown = Object.hasOwn(projections, agent) ? projections[agent] : undefined;
  const stance = votes.find((vote) => vote.agent === agent)?.projection ?? shown;
  return stance === undefined ? undefined : { stance, open };
}

function progressOf(ballot: Ballot, agent: string): Progress {
  const vote = ballot.votes.find((vote) => vote.agent === agent);
  const blocked = ballot.blocked.find((seat) => seat.agent === agent);
  if (ballot.declined.includes(agent)) return { state: 'declined' };
  if (vote) return { state: 'revealed', vote };
  if (blocked) return { state: 'blocked', why: blocked.why };
  return { state: ballot.cast.includes(agent) ? 'sealed' : 'thinking' };
}
