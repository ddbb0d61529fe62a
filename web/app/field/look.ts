// The visual grammar: what a bubble shows of its agent and of the thought in the light.

import type { Thought } from '../api/types';
import { HUES, outcomeColour, stanceColour, stanceInk } from '../colour';
import { claimOf, seatOf, type Seat } from '../thought/seat';
import { signed } from '../words';
import { clamp, type Frame } from './geometry';
import { STIRRED, type Presence } from './survey';

export interface Look {
  radius: number;
  /** How far a seat's ring reaches beyond the bubble. */
  rim: number;
  colour: string;
  /** Whether the colour is the record's, and so snaps. An agent's own colours are soft. */
  hard: boolean;
  /** 1 for a glowing bubble and 0 for a faint outline. */
  light: number;
  /** 1 for a flat disc, on which a figure can be read, and 0 for a shaded one. */
  fill: number;
  /** Its natural score, then the stance that it claims, then the one that it cast. */
  figure: string;
  ink: string;
  wantsName: boolean;
  seat: Seat['state'] | undefined;
  /** How many turns it has taken in the debate. */
  turns: number;
}

const FIRST_STANDING = 30;
const NIGHT = '#0b0d17';
const WHITE = '#ffffff';
const LARGEST_COMMITTEE = 15;

/** A committee comes to the ring. When the whole roster votes, everyone votes from where they are. */
export const gathers = (thought: Thought | undefined) =>
  (thought?.ballot?.seats.length ?? Infinity) <= LARGEST_COMMITTEE;

export function lookOf(presence: Presence, lit: Thought | undefined, frame: Frame): Look {
  const size = clamp(Math.sqrt(Math.max(presence.agent.standing, 0) / FIRST_STANDING), 0.7, 1.6);
  const resting: Look = {
    radius: frame.radius * size,
    rim: 0,
    colour: HUES[presence.agent.hue],
    hard: false,
    light: 1,
    fill: 0,
    figure: '',
    ink: WHITE,
    wantsName: true,
    seat: undefined,
    turns: lit?.debate?.turns.filter(({ speaker }) => speaker === presence.agent.id).length ?? 0,
  };
  if (!lit?.scores) return resting;

  const seat = lit.ballot && seatOf(lit.ballot, presence.agent.id);
  const radius = gathers(lit) ? frame.seatRadius * size : resting.radius;
  return seat
    ? seatLook({ ...resting, radius, rim: radius * 0.3, seat: seat.state }, seat, lit)
    : crowdLook(resting, presence, lit, frame);
}

function seatLook(seated: Look, seat: Seat, { status }: Thought): Look {
  const outcome = outcomeColour(status);
  const recorded = (colour: string, figure: string, ink: string) => ({
    ...seated,
    colour,
    figure,
    ink,
    hard: true,
    fill: 1,
  });
  const stance = seat.state === 'revealed' ? seat.vote.stance : undefined;
  const figure = stance === undefined ? '–' : signed(stance);
  if (outcome) return recorded(outcome, figure, status === 'graduated' ? NIGHT : WHITE);
  if (stance !== undefined) return recorded(stanceColour(stance), figure, stanceInk(stance));
  if (seat.state === 'blocked' || seat.state === 'declined') return { ...seated, light: 0, figure };
  return { ...seated, light: 0.4, ...claimed(seat.claim?.stance) };
}

function crowdLook(resting: Look, { agent, idea, seated }: Presence, lit: Thought, frame: Frame): Look {
  const score = lit.scores?.[agent.id];
  const figure = score === undefined ? '' : signed(score);
  const faint = { ...resting, light: 0, figure, ink: resting.colour };
  if (!lit.ballot)
    return Math.abs(score ?? 0) >= STIRRED ? { ...resting, fill: 1, figure, ink: NIGHT } : faint;

  const claim = lit.ballot.open ? claimOf(lit.ballot, agent.id) : undefined;
  if (claim) return { ...resting, light: 0.4, ...claimed(claim.stance) };
  const radius = resting.radius * (frame.roomy ? 0.72 : 0.36);
  const wantsName = frame.roomy && idea !== undefined;
  const dimmed = { ...resting, radius, light: seated ? 0.8 : idea ? 0.5 : 0.3, wantsName };
  // A number beside another idea would be taken for a score of that one.
  return idea === lit ? { ...faint, radius, wantsName } : dimmed;
}

/** A claim tints a hollow bubble. Only a vote fills one. */
const claimed = (stance: number | undefined) =>
  stance === undefined ? {} : { colour: stanceColour(stance), figure: signed(stance) };
