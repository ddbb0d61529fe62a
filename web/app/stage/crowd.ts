// Agents for tests.

import type { Agent, Hue } from '../api/types';
import { HUES } from '../colour';

const NAMES = ['Joy', 'Curiosity', 'Sage', 'Procrastination', 'Loss Aversion', 'Hermit', 'Patience', 'Muse'];

export const crowd = (count: number) =>
  Array.from({ length: count }, (_, index): Agent => ({
    id: `agent-${index}`,
    name: NAMES[index % NAMES.length]!,
    category: 'habit',
    kind: 'scorer',
    state: 'active',
    want: '',
    hue: Object.keys(HUES)[index % 9] as Hue,
    standing: 20 + (index % 21),
    allowance: 0,
    valence: 0,
    divergence: { votes: 0, differed: 0, reversed: 0 },
    drift: 0,
    protected: false,
    notice: null,
  }));

/** Natural scores from -9 to 9, which differ with the `idea`. */
export const instincts = (agents: Agent[], idea: number) =>
  Object.fromEntries(
    agents.map(({ id }, index) => [id, Math.round(9 * Math.sin(index * (idea + 1.3)) ** 5) || 0]),
  );
