// Each export makes one of the contract's interfaces out of an agent's functions.
/** @import { Agent, Outcome, State, Verdict } from 'human42-agent' */
/** @import * as wit from 'human42:agent/types@1.0.0' */
import { bit, FEELINGS, newMemory, oneOf, points, TIERS } from './answers.js';
import { ideaAt } from './idea.js';
import { Pool } from './pool.js';

/** @typedef {(pool: wit.Pool, natural: number[], state: wit.State, memory: Uint8Array) => unknown} Rule */

/** @param {Required<Agent>} agent */
export const valueRules = ({ score }) => ({
  /** @type {(pool: wit.Pool, memory: Uint8Array) => number[]} */
  score(columns, memory) {
    const pool = new Pool(columns, memory);
    const scores = [];
    for (let row = 0; row < pool.size; row++) scores[row] = points('score', score(ideaAt(pool, row)));
    return scores;
  },
});

/** @param {Required<Agent>} agent */
export const trigger = ({ trigger }) => ({
  fire: rule((pool, natural, state) =>
    natural.map((score, row) => bit('trigger', trigger(ideaAt(pool, row), score, state))),
  ),
});

/** @param {Required<Agent>} agent */
export const tierPolicy = ({ tier }) => ({
  choose: rule((pool, natural, state) =>
    natural.map((score, row) => oneOf('tier', tier(ideaAt(pool, row), score, state), TIERS)),
  ),
});

/** @param {Agent} agent */
export const hooks = ({ onTick, onVerdict }) => ({
  onTick: rule((pool, natural, state) =>
    newMemory('onTick', onTick?.(scored(pool, natural), state, pool.memory)),
  ),
  /**
   * @param {{ idea: wit.Pool, verdict: Verdict, stance: number | null }} ballot
   * @param {wit.State} state
   * @param {Uint8Array} memory
   */
  onVerdict({ idea, verdict, stance }, state, memory) {
    const ballot = { idea: ideaAt(new Pool(idea, memory), 0), verdict, stance: stance ?? undefined };
    return newMemory('onVerdict', onVerdict?.(ballot, inUnits(state), memory));
  },
});

/** @param {Required<Agent>} agent */
export const outcomes = ({ onOutcome }) => ({
  /**
   * @param {wit.Pool} pool
   * @param {number | null} stance
   * @param {Outcome} outcome
   * @param {wit.State} state
   * @param {Uint8Array} memory
   */
  onOutcome(pool, stance, outcome, state, memory) {
    const idea = ideaAt(new Pool(pool, memory), 0);
    return newMemory('onOutcome', onOutcome(idea, stance ?? undefined, outcome, inUnits(state), memory));
  },
});

/** @param {Agent} agent */
export const presence = ({ hue, project }) => ({
  hue: rule((pool, natural, state) => {
    const feeling = hue?.(scored(pool, natural), state, pool.memory);
    return feeling == null ? null : oneOf('hue', feeling, FEELINGS);
  }),
  project: rule((pool, [natural], state) => {
    const stance = project?.(ideaAt(pool, 0), natural, state);
    return stance == null ? null : points('project', stance);
  }),
});

/**
 * @param {(pool: Pool, natural: number[], state: State) => unknown} answer
 * @returns {Rule}
 */
function rule(answer) {
  return (pool, natural, state, memory) => answer(new Pool(pool, memory), natural, inUnits(state));
}

/**
 * @param {Pool} pool
 * @param {number[]} scores
 */
function scored(pool, scores) {
  return scores.map((natural, row) => ({ idea: ideaAt(pool, row), natural }));
}

/** @param {wit.State} state */
function inUnits({ standing, allowance, activation, hunger }) {
  return {
    standing: standing / 1000,
    allowance: allowance / 1000,
    activation: activation / 1000,
    hunger: hunger / 1000,
  };
}
