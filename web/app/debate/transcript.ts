// Sets a debate's turns out for reading, without ever changing their order.

import type { Turn } from '../api/types';
import { label } from '../label';

export interface Chapter {
  title: string;
  /** Each is one turn in words, or a run of thumbs. */
  passages: Passage[];
}

export type Passage = [Turn, ...Turn[]];

export function chaptersOf(turns: Turn[]): Chapter[] {
  const chapters: Chapter[] = [];
  for (const turn of turns) {
    const title = titleOf(turn);
    if (chapters.at(-1)?.title !== title) chapters.push({ title, passages: [] });
    const { passages } = chapters.at(-1)!;
    const last = passages.at(-1);
    if (turn.form === 'thumb' && last?.[0].form === 'thumb') last.push(turn);
    else passages.push([turn]);
  }
  return chapters;
}

function titleOf({ form, round }: Turn): string {
  if (form === 'statement') return label('phase.statements');
  return label(round === 0 ? 'debate.floor' : 'debate.round', { round });
}

/** The other turns that moved this one's speaker. */
export const causesOf = (turn: Turn, turns: Turn[]) =>
  turns.filter(({ number }) => number !== turn.number && turn.moved_by.includes(number));
