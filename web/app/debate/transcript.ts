// Sets a debate's turns out for reading, without ever changing their order.

import type { Form, Turn } from '../api/types';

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
  if (form === 'statement') return 'Opening statements';
  return round === 0 ? 'From the floor' : `Round ${round}`;
}

/** What a turn is called, as in “Joy’s argument”. */
export const FORMS: Record<Form, string> = {
  statement: 'statement',
  thumb: 'thumb',
  blurb: 'remark',
  question: 'question',
  reply: 'reply',
  argument: 'argument',
  answer: 'answer',
  reconsideration: 'reconsideration',
};

/** The other turns that moved this one's speaker. */
export const causesOf = (turn: Turn, turns: Turn[]) =>
  turns.filter(({ number }) => number !== turn.number && turn.moved_by.includes(number));
