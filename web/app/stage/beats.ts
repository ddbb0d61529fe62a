// The stream can take a thought from unseen to ended in one step. These beats tell what it skipped, by
// holding back part of what is published for a moment. They never add to it.

import type { Thought } from '../api/types';

export interface Beat {
  name: 'arrived' | 'scored' | 'sealed' | 'revealed' | 'ended';
  /** How many sealed votes are shown to have arrived. */
  cast: number;
  /** How long it is shown, at the least. */
  holdMs: number;
}

/** A thought as far as it has been told. Its explanation is empty until the telling catches up. */
export interface Staged extends Thought {
  beat: Beat['name'];
}

/** Votes that came at once are shown in this many waves, however large the committee. */
const WAVES = 5;

/** Every beat that the server has published, in order. */
export function beatsOf({ scores, ballot, ended_at }: Thought): Beat[] {
  const beats: Beat[] = [{ name: 'arrived', cast: 0, holdMs: 100 }];
  if (scores) beats.push({ name: 'scored', cast: 0, holdMs: 900 });
  if (ballot) {
    beats.push({ name: 'sealed', cast: 0, holdMs: 650 });
    const wave = Math.ceil(ballot.seats.length / WAVES);
    for (let cast = 0; cast < ballot.cast.length; cast += wave) {
      beats.push({ name: 'sealed', cast: Math.min(cast + wave, ballot.cast.length), holdMs: 90 });
    }
    if (ballot.votes.length > 0) beats.push({ name: 'revealed', cast: ballot.cast.length, holdMs: 2000 });
  }
  if (ended_at !== null) beats.push({ name: 'ended', cast: 0, holdMs: 0 });
  return beats;
}

/** The thought as it stood at its `step`th beat, or as it stands if there are not that many. */
export function atStep(thought: Thought, step: number): Staged {
  const beats = beatsOf(thought);
  const beat = beats[Math.min(step, beats.length - 1)]!;
  if (beat === beats.at(-1)) return { ...thought, beat: beat.name };

  const untold = { ...thought, beat: beat.name, ended_at: null, explanation: '', outcome: null };
  const unseated = { ...untold, ballot: null, debate: null };
  if (beat.name === 'arrived') return { ...unseated, status: 'queued', scores: null, total: null };
  if (beat.name === 'scored' || !thought.ballot) return { ...unseated, status: 'scored' };

  const untallied = { ...thought.ballot, total: null, dissent: null };
  const sealed = { open: true, cast: untallied.cast.slice(0, beat.cast), votes: [], declined: [] };
  const ballot = beat.name === 'sealed' ? { ...untallied, ...sealed } : untallied;
  return { ...untold, status: 'deliberating', ballot };
}
