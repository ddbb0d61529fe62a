import type { Ballot, Vote } from '../api/types';

/** All that may be known of one seat. */
export type Seat =
  | { state: 'thinking' | 'sealed' | 'declined' }
  | { state: 'blocked'; why: string }
  | { state: 'revealed'; vote: Vote };

export function seatOf(ballot: Ballot, agent: string): Seat | undefined {
  if (!ballot.seats.includes(agent)) return undefined;
  const vote = ballot.votes.find((vote) => vote.agent === agent);
  const blocked = ballot.blocked.find((seat) => seat.agent === agent);
  if (ballot.declined.includes(agent)) return { state: 'declined' };
  if (vote) return { state: 'revealed', vote };
  if (blocked) return { state: 'blocked', why: blocked.why };
  return { state: ballot.cast.includes(agent) ? 'sealed' : 'thinking' };
}
