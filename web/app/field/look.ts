// The visual grammar: what a bubble shows of its agent and of the thought in the light.

import type { Agent, Thought } from '../api/types';
import { HUES, outcomeColour, stanceColour, stanceInk } from '../colour';
import { claimOf, seatOf, type Seat } from '../thought/seat';
import { signed } from '../words';
import { clamp, type Frame } from './geometry';

export interface Look {
  radius: number;
  /** How far a seat's ring reaches beyond the bubble. */
  rim: number;
  colour: string;
  /** 1 for a glowing bubble and 0 for a faint outline. */
  light: number;
  /** 1 for a flat disc, on which a figure can be read, and 0 for a shaded one. */
  fill: number;
  /** Its natural score, then the stance that it claims, then the one that it cast. */
  figure: string;
  ink: string;
  wantsName: boolean;
  seat: Seat['state'] | undefined;
  /** The colour of the committee's decision. */
  outcome: string | undefined;
  /** How many turns it has taken in the debate. */
  turns: number;
}

const FIRST_STANDING = 30;
/** The size of natural score from which a bubble stays lit. */
const STIRRED = 3;
const NIGHT = '#0b0d17';
const WHITE = '#ffffff';
const LARGEST_COMMITTEE = 15;

/** A committee comes to the ring. When the whole roster votes, everyone votes from where they are. */
export const gathers = (thought: Thought | undefined) =>
  (thought?.ballot?.seats.length ?? Infinity) <= LARGEST_COMMITTEE;

export function lookOf(agent: Agent, thought: Thought | undefined, frame: Frame): Look {
  const size = clamp(Math.sqrt(Math.max(agent.standing, 0) / FIRST_STANDING), 0.7, 1.6);
  const score = thought?.scores?.[agent.id];
  const colour = HUES[agent.hue];
  const figure = score === undefined ? '' : signed(score);
  const radius = frame.radius * size;
  const lit: Look = {
    radius,
    rim: 0,
    colour,
    light: 1,
    fill: 1,
    figure,
    ink: NIGHT,
    wantsName: true,
    seat: undefined,
    outcome: undefined,
    turns: thought?.debate?.turns.filter(({ speaker }) => speaker === agent.id).length ?? 0,
  };
  const faint = { ...lit, light: 0, fill: 0, ink: colour };

  if (!thought?.scores) return { ...lit, fill: 0 };
  if (!thought.ballot) return Math.abs(score ?? 0) >= STIRRED ? lit : faint;

  const seat = seatOf(thought.ballot, agent.id);
  const claim = thought.ballot.open ? claimOf(thought.ballot, agent.id) : undefined;
  // A claim tints a hollow bubble. Only a vote fills one.
  const claiming = claim && {
    colour: stanceColour(claim.stance),
    light: 0.4,
    figure: signed(claim.stance),
    ink: WHITE,
  };
  if (!seat && claiming) return { ...faint, ...claiming };
  if (!seat && frame.roomy) return { ...faint, radius: radius * 0.8 };
  if (!seat) return { ...faint, radius: radius * 0.3, figure: '', wantsName: false };

  const seatRadius = gathers(thought) ? frame.seatRadius * size : radius;
  const seated = {
    radius: seatRadius,
    rim: seatRadius * 0.3,
    seat: seat.state,
    outcome: outcomeColour(thought.status),
  };
  if (seat.state === 'blocked' || seat.state === 'declined') return { ...faint, ...seated, figure: '–' };
  // A number on a sealed seat would be taken for its vote.
  if (seat.state === 'sealed') return { ...lit, ...seated, figure: '' };
  if (seat.state !== 'revealed') return { ...faint, ...seated, light: 0.2, ink: WHITE, ...claiming };
  const { stance } = seat.vote;
  return { ...lit, ...seated, colour: stanceColour(stance), ink: stanceInk(stance), figure: signed(stance) };
}
