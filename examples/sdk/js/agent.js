/** @typedef {Required<import('human42-agent').Agent>} Agent */

/** @type {Agent['score']} */
export function score(idea) {
  // A good mood loosens the purse, by up to two points.
  return idea.weighted + 2 * moodIn(idea.memory);
}

/** @type {Agent['onTick']} */
export function onTick(ideas, _state, memory) {
  // The mood moves halfway to the pool's each tick, and an empty pool lets it settle.
  const cheer = ideas.reduce((sum, { idea }) => sum + idea.valence, 0) / (ideas.length || 1);
  const mood = (moodIn(memory) + cheer) / 2;
  return Uint8Array.of(100 + Math.trunc(100 * mood));
}

/** @type {Agent['hue']} */
export function hue(ideas, _state, memory) {
  if (ideas.some(({ natural }) => natural >= 8)) return 'anticipation';
  const mood = moodIn(memory);
  if (mood > 0.2) return 'joy';
  if (mood < -0.2) return ideas.some(({ idea }) => idea.arousal > 0.6) ? 'anger' : 'sadness';
}

/** @type {Agent['project']} */
export function project(_idea, natural) {
  // The more it wants a thing, the faster it walks away from the stall.
  return natural > 0 ? -natural / 2 : natural;
}

/**
 * From -1 to 1, kept as one byte from 0 to 200.
 * @param {Uint8Array} memory
 */
function moodIn(memory) {
  return ((memory[0] ?? 100) - 100) / 100;
}
