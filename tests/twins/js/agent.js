/** @typedef {Required<import('human42-agent').Agent>} Agent */
import { encode, files, Refused } from 'human42-agent';

/** @type {Agent['score']} */
export function score(idea) {
  if (idea.arousal === 0.778) throw new Error('too hot');
  return idea.weighted;
}

/** @type {Agent['trigger']} */
export function trigger(idea, natural) {
  return idea.topic('jam') > 0.5 || (idea.effort > 0.7 && natural < 0);
}

/** @type {Agent['tier']} */
export function tier(idea, natural, state) {
  if (Math.abs(natural) <= 4 && state.standing >= 30) return 'large';
  return idea.valence < -0.25 ? 'mid' : 'cheap';
}

/** @type {Agent['onTick']} */
export function onTick(_ideas, _state, [ticks = 0, verdicts = 0]) {
  files.write('diary', Uint8Array.from([...diary(), ...encode('t')]));
  return Uint8Array.of(ticks + 1, verdicts);
}

/** @type {Agent['onVerdict']} */
export function onVerdict(_ballot, _state, [ticks = 0, verdicts = 0]) {
  return Uint8Array.of(ticks, verdicts + 1);
}

/** @type {Agent['onOutcome']} */
export function onOutcome(_idea, _stance, outcome, _state, [ticks = 0]) {
  return Uint8Array.of(ticks, outcome === 'good' ? 100 : 200);
}

/** @type {Agent['hue']} */
export function hue(_ideas, _state, [, verdicts = 0]) {
  return verdicts > 0 ? 'joy' : undefined;
}

/** @type {Agent['project']} */
export function project(_idea, natural) {
  return -natural;
}

function diary() {
  try {
    return files.read('diary');
  } catch (error) {
    if (error instanceof Refused && error.code === 'not-found') return [];
    throw error;
  }
}
