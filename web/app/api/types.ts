// What the server publishes. Times are milliseconds since the epoch.

import type { Operation } from './patch';

export type Status =
  | 'queued'
  | 'held'
  | 'scored'
  | 'deliberating'
  | 'graduated'
  | 'abandoned'
  | 'answered'
  | 'unseated'
  | 'parked'
  | 'expired'
  | 'shed'
  | 'moderated'
  | 'redacted';

export type Category = 'region' | 'emotion' | 'facet' | 'archetype' | 'habit' | 'default-mode';

export type Hue =
  'joy' | 'trust' | 'fear' | 'surprise' | 'sadness' | 'disgust' | 'anger' | 'anticipation' | 'calm';

export type AgentState = 'proposed' | 'active' | 'quarantined' | 'archived' | 'revived';

export interface Agent {
  id: string;
  name: string;
  category: Category;
  kind: 'scorer' | 'modulator';
  state: AgentState;
  /** Why it takes no part, if it does not. It may quote a guest's own words, over several lines. */
  reason?: string;
  want: string;
  hue: Hue;
  standing: number;
  /** Its share of the mind's budget, from 0 to 1. */
  allowance: number;
  /** The standing that it has won on outcomes, less what it has lost. */
  valence: number;
  /** Of its recent votes that followed a projection, how many differed from it, and how many changed sides. */
  divergence: { votes: number; differed: number; reversed: number };
  /** 1 less the correlation of its weights with those that were written for it. */
  drift: number;
  protected: boolean;
  /** Why it is to be pruned, and when. */
  notice: { why: string; until: number | null } | null;
}

export interface AgentDetail extends Agent {
  persona: string;
  /** Its weights now. */
  values: Record<string, number>;
  /** Its weights as they were written. */
  authored: Record<string, number>;
  memories: number;
  influence: Record<string, number>;
  activation: number;
  attention: number;
}

export interface Thought {
  id: string;
  status: Status;
  /** Null until moderation passes it, and after removal. */
  text: string | null;
  source: 'visitor' | 'owner' | 'default_mode';
  /** The agent that daydreamed it, which is recused. */
  author: string | null;
  name: string | null;
  received_at: number;
  ended_at: number | null;
  explanation: string;
  class: 'ordinary' | 'question' | 'revenue_channel' | 'roster' | 'threshold' | 'cage' | null;
  readings: Record<string, number> | null;
  /** Each agent's natural score, from -10 to 10. */
  scores: Record<string, number> | null;
  total: number | null;
  ballot: Ballot | null;
  debate: Debate | null;
  outcome: 'good' | 'bad' | null;
  amendment: { parameter: string; value: number } | null;
  /** Empty unless it concerns the mind itself. `why` is a clause, which many agents may share. */
  stakes: { agent: string; why: string }[];
  /** The influence that acted on seats: `agent` moved the activation of `on`. */
  sway: { agent: string; on: string; by: number }[];
  /** How many waiting ideas are ahead of it. Only a thought that was fetched says. */
  ahead?: number | null;
}

/** A weight that a thought presses, and the points that it adds to a natural score. */
export interface Cause {
  feature: string;
  points: number;
  above_typical: boolean;
}

/** Times and values, oldest first. */
export type History = Record<'standing' | 'drift' | 'fuel', [number, number][]>;

export type Signal =
  { kind: 'first_interaction'; ms: number } | { kind: 'tap'; agent: string } | { kind: 'shared' };

export interface Debate {
  phase: 'statements' | 'conversation' | 'debate' | 'reconsidering' | 'pause' | 'quiet' | 'over';
  /** 0 before the first round. */
  round: number;
  /** The agents whose turn is awaited. */
  speaking: string[];
  /** When a pause or the quiet ends. */
  resumes_at: number | null;
  allowance: number;
  allowance_left: number;
  /** In seating order. */
  positions: { agent: string; natural: number; tier: Tier; anchor: number; stands: number }[];
  turns: Turn[];
  recalled: Recollection[];
}

export type Form =
  'statement' | 'thumb' | 'blurb' | 'question' | 'reply' | 'argument' | 'answer' | 'reconsideration';

export interface Turn {
  /** From 1. */
  number: number;
  at: number;
  speaker: string;
  form: Form;
  round: number;
  to: string | null;
  /** Null for a thumb, which points as its stance does. */
  text: string | null;
  cost: number;
  stance: number;
  moved_from: number | null;
  /** The numbers of the turns that moved it. Empty when its own statement did. */
  moved_by: number[];
}

/** An argument, put by `by` on an earlier thought, that `agent` remembered. */
export interface Recollection {
  agent: string;
  thought: string;
  by: string;
  /** From 0 to 1. */
  nearness: number;
  shift: number;
}

export type Tier = 'cheap' | 'mid' | 'large';

export interface Ballot {
  open: boolean;
  seats: string[];
  /** The stance that a seat or the author claims to hold, where it shows one. A claim binds nothing. */
  projections: Record<string, number>;
  /** The seats whose sealed vote has arrived, in order of arrival. */
  cast: string[];
  blocked: { agent: string; why: string }[];
  /** Empty while the ballot is open, as `votes` is. */
  declined: string[];
  votes: Vote[];
  total: number | null;
  /** Null for a question. */
  needed: number | null;
  maximum: number;
  dissent: string | null;
}

export interface Vote {
  agent: string;
  stance: number;
  natural: number;
  anchor: number;
  projection: number | null;
  tier: Tier;
  rationale: string | null;
  cast_at: number;
}

export interface Mind {
  tick: number;
  scripted: boolean;
  queued: number;
  waiting: number;
  max_characters: number;
  models: { state: 'loading' | 'ready' | 'failed'; message: string; done_bytes: number; total_bytes: number };
  trouble: string | null;
  next_daydream_at: number | null;
  daydreaming: string | null;
  resting_until: number | null;
}

export interface Place {
  id: string;
  text: string | null;
  total: number;
  attention: number;
  above_threshold: boolean;
}

export interface Snapshot {
  /** Whether the stream has no room for another watcher. Only a snapshot that was fetched says. */
  crowded?: boolean;
  now: number;
  mind: Mind;
  roster: Agent[];
  leaderboard: Place[];
  thoughts: Thought[];
}

export type Message =
  | { type: 'snapshot'; number: number; snapshot: Snapshot }
  | { type: 'diff'; number: number; patch: Operation[] };

export interface Accepted {
  id: string;
  status: Status;
  receipt: string;
}

export interface About {
  version: string;
  intake_notice: string;
  staff: { voter: string; assessor: string; moderator: string } | null;
  features: { name: string; meaning: string; typical: number }[];
  parameters: { name: string; value: string; meaning: string }[];
}

/** What is wrong with an agent file. Lines and columns count from 1, in characters. */
export interface Fault {
  line: number;
  column: number;
  length: number;
  message: string;
  help: string;
}

/** A modulator has neither `score` nor `tier`. */
export interface TriedIdea {
  text: string;
  score: number | null;
  fired: boolean;
  tier: Tier | null;
}

/** The agent whose scores correlate best with a draft's, and its scores for the same ideas. */
export interface Neighbour {
  agent: string;
  correlation: number;
  scores: number[];
}

export interface Trial {
  agent: Pick<Agent, 'id' | 'name' | 'kind'>;
  ideas: TriedIdea[];
  nearest: Neighbour | null;
}

export interface DryRun {
  faults: Fault[];
  run: Trial | null;
}
