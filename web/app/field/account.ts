// All that a bubble shows, in words.

import type { Thought } from '../api/types';
import { label } from '../label';
import { claimOf, seatOf } from '../thought/seat';
import { openingOf, rounded, signed } from '../words';
import type { Presence } from './survey';

export function account({ agent, idea, seated }: Presence, lit: Thought | undefined): string {
  const elsewhere = idea && idea.id !== lit?.id;
  const bond = seated
    ? 'account.seated_on'
    : idea?.ended_at === null
      ? 'account.drawn_to'
      : 'account.lingers';
  return [
    lit && partIn(lit, agent.id),
    elsewhere && label(bond, { idea: openingOf(idea) }),
    !idea && label('account.wandering'),
    idea && !elsewhere && !seated && label('account.drawn_to_lit'),
    label('account.self', { hue: label(`hue.${agent.hue}`), standing: rounded(agent.standing) }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** An agent's part in a thought, with every stance called a projection or a record. */
export function partIn({ scores, ballot, author }: Thought, agent: string): string {
  const [seat, claim] = ballot ? [seatOf(ballot, agent), claimOf(ballot, agent)] : [];
  const score = scores?.[agent];
  return [
    seat &&
      label(`account.${seat.state}`, { stance: seat.state === 'revealed' ? signed(seat.vote.stance) : '' }),
    !seat && ballot && label(author === agent ? 'account.recused' : 'account.no_seat'),
    claim && label(claim.open ? 'account.claims' : 'account.claimed', { stance: signed(claim.stance) }),
    score !== undefined && label('account.instinct', { score: signed(score) }),
  ]
    .filter(Boolean)
    .join(' ');
}
