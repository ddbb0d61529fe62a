// What the plots of a dry run are drawn from.

import type { About, TriedIdea } from '../api/types';

export type Scored = TriedIdea & { score: number };

/** This world's thresholds, or the usual ones until it has said. */
export function thresholds(about: About | undefined) {
  const setting = (wanted: string, usual: number) =>
    Number(about?.parameters.find(({ name }) => name === wanted)?.value ?? usual);
  return { interest: setting('seating.affinity', 3), redundancy: setting('roster.redundancy', 0.8) };
}

export type Thresholds = ReturnType<typeof thresholds>;

/** How many thoughts have each score from -10 to 10. */
export const bins = (ideas: Scored[]) =>
  Array.from({ length: 21 }, (_, index) => index - 10).map((score) => ({
    score,
    count: ideas.filter((idea) => idea.score === score).length,
  }));

/** The three thoughts furthest from nought on one side of it. */
export const extremes = (ideas: Scored[], side: 1 | -1) =>
  ideas
    .filter(({ score }) => side * score > 0)
    .sort((a, b) => side * (b.score - a.score))
    .slice(0, 3);

/** Scores are whole numbers, so many thoughts share a point. */
export function points(ours: number[], theirs: number[]) {
  const found = new Map<string, { key: string; ours: number; theirs: number; count: number }>();
  ours.forEach((score, index) => {
    const key = `${score} ${theirs[index]}`;
    found.set(key, { key, ours: score, theirs: theirs[index]!, count: 1 + (found.get(key)?.count ?? 0) });
  });
  return [...found.values()];
}
