// sdk/README.md lists the other functions that an agent may export.

/** @param {import('human42-agent').Idea} idea */
export function score(idea) {
  return idea.safetyRisk > 0.8 ? -10 : idea.weighted;
}
