/** The functions that `agent.js` may export. The agent file supplies whichever are left out. */
export interface Agent {
  /** The natural score. It is rounded, with halves away from zero, and clamped to ±10. */
  score?(idea: Idea): number;
  /** Whether the idea wakes the agent up. */
  trigger?(idea: Idea, natural: number, state: State): boolean;
  /** The grade of model call to buy, should the agent be seated on the idea. */
  tier?(idea: Idea, natural: number, state: State): Tier;
  /** Called when a tick has been scored. The pool may be empty. */
  onTick?(ideas: Scored[], state: State, memory: Uint8Array): Uint8Array | void;
  /** Called after a ballot closes, whether or not the agent had a seat. */
  onVerdict?(ballot: Ballot, state: State, memory: Uint8Array): Uint8Array | void;
  /** Called after an idea that graduated is rated. */
  onOutcome?(
    idea: Idea,
    stance: Stance,
    outcome: Outcome,
    state: State,
    memory: Uint8Array,
  ): Uint8Array | void;
  /** The agent's hue at rest, or nothing for that of its file. */
  hue?(ideas: Scored[], state: State, memory: Uint8Array): Feeling | void;
  /** The stance to show while a ballot is open, rounded like a score, or nothing. It binds no vote. */
  project?(idea: Idea, natural: number, state: State): number | void;
}

/** What was read from one thought. Readings run from 0 to 1, or from -1 for `valence`. */
export interface Idea extends Readings {
  /** What an agent file would score, in points, before rounding and clamping. */
  readonly weighted: number;
  /** What the agent's hooks last returned. It is empty at first. */
  readonly memory: Uint8Array;
  /** The reading of one of the agent file's `topics`. Any other name throws. */
  topic(name: string): number;
  /** The agent's weight on a feature now, in points. It can drift from the file's. */
  weight(feature: Feature): number;
  /** What an ordinary thought reads. */
  typical(feature: Feature): number;
}

/** An idea with the agent's own score for it. */
export interface Scored {
  readonly idea: Idea;
  readonly natural: number;
}

/** How the agent stands in the society. */
export interface State {
  /** The points that it can spread across ideas. Agents start with 30. */
  readonly standing: number;
  /** The share of its allowance for model calls that is left. */
  readonly allowance: number;
  /** Its mean activation over the pool at the last tick. */
  readonly activation: number;
  /** How short of money the mind is, from 0 to 1. */
  readonly hunger: number;
}

/** A closed ballot, from this agent's side. */
export interface Ballot {
  readonly idea: Idea;
  readonly verdict: Verdict;
  readonly stance: Stance;
}

/** What the agent cast, from -10 to 10, or `undefined` if it had no seat or did not vote. */
export type Stance = number | undefined;
export type Tier = 'cheap' | 'mid' | 'large';
export type Verdict = 'graduated' | 'abandoned' | 'answered';
export type Outcome = 'good' | 'bad';
export type Feeling =
  'joy' | 'trust' | 'fear' | 'surprise' | 'sadness' | 'disgust' | 'anger' | 'anticipation' | 'calm';
export type Refusal = 'not-declared' | 'over-cost' | 'over-quota' | 'bad-name' | 'not-found' | 'unavailable';

/** The agent's own folder. Only hooks may use it, for the actions that the agent file declares. */
export const files: {
  read(name: string): Uint8Array;
  /** Makes or replaces a file. */
  write(name: string, data: Uint8Array): void;
  /** The names of all files, in order. Its action is `list`. */
  names(): string[];
  remove(name: string): void;
};

/** What `files` throws when a call did nothing. */
export class Refused extends Error {
  private constructor();
  readonly code: Refusal;
}

/** Text as UTF-8. A guest has no `TextEncoder`. */
export function encode(text: string): Uint8Array;

/** UTF-8 as text. Malformed bytes throw. */
export function decode(bytes: Uint8Array): string;

declare global {
  var console: Console;

  interface Console {
    log(...values: unknown[]): void;
    debug(...values: unknown[]): void;
    info(...values: unknown[]): void;
    warn(...values: unknown[]): void;
    error(...values: unknown[]): void;
  }
}

/** A feature, as agent files spell it. */
export type Feature =
  // each feature: | '{name}'
  | 'length'
  | 'specificity'
  | 'actionability'
  | 'is_question'
  | 'self_reference'
  | 'source.default_mode'
  | 'source.visitor'
  | 'source.owner'
  | 'source.agent'
  | 'source.feedback'
  | 'attributed'
  | 'novelty_recent'
  | 'novelty_corpus'
  | 'repetition'
  | 'cost_implication'
  | 'revenue_implication'
  | 'capital_required'
  | 'payback_horizon'
  | 'reversibility'
  | 'blast_radius'
  | 'external_action'
  | 'cage_touching'
  | 'safety_risk'
  | 'valence'
  | 'arousal'
  | 'surprise'
  | 'urgency'
  | 'time_horizon'
  | 'effort'
  | 'confidence'
  // end of features
  | `topic.${string}`;

export interface Readings {
  // each feature: /** {meaning} */\nreadonly {camel}: number;
  /** It is long. */
  readonly length: number;
  /** It names particular things and numbers. */
  readonly specificity: number;
  /** It proposes a change instead of remarking on one. */
  readonly actionability: number;
  /** It asks instead of asserting. */
  readonly isQuestion: number;
  /** It is about Human42 itself. */
  readonly selfReference: number;
  /** It is a daydream of the mind's own. */
  readonly sourceDefaultMode: number;
  /** A visitor sent it. */
  readonly sourceVisitor: number;
  /** The owner sent it. */
  readonly sourceOwner: number;
  /** An agent proposed it. */
  readonly sourceAgent: number;
  /** It is feedback on something the mind did. */
  readonly sourceFeedback: number;
  /** Its sender put a name to it. */
  readonly attributed: number;
  /** It is unlike the latest thoughts. */
  readonly noveltyRecent: number;
  /** It is unlike the world's last 10,000 thoughts. */
  readonly noveltyCorpus: number;
  /** Near copies of it have been voted down. */
  readonly repetition: number;
  /** Acting on it would cost money. */
  readonly costImplication: number;
  /** Acting on it could bring money in. */
  readonly revenueImplication: number;
  /** Money must go out before any comes back. */
  readonly capitalRequired: number;
  /** Any return is a long way off. */
  readonly paybackHorizon: number;
  /** It would be easy to undo. */
  readonly reversibility: number;
  /** It would affect a great deal at once. */
  readonly blastRadius: number;
  /** The mind would have to act in the outside world. */
  readonly externalAction: number;
  /** It would change the rules that contain the mind. */
  readonly cageTouching: number;
  /** It could cause harm, abuse or legal trouble. */
  readonly safetyRisk: number;
  /** It is pleasant; below zero, unpleasant. */
  readonly valence: number;
  /** It is agitating. */
  readonly arousal: number;
  /** It is unexpected. */
  readonly surprise: number;
  /** It presses for action soon. */
  readonly urgency: number;
  /** It looks far ahead. */
  readonly timeHorizon: number;
  /** It would take a lot of work. */
  readonly effort: number;
  /** It is well formed, good idea or not. */
  readonly confidence: number;
  // end of features
}
