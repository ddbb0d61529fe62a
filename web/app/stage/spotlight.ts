// Which thought the observatory is watching.

import type { Thought } from '../api/types';

export interface Spotlight {
  /** None while the mind is at rest. */
  id: string | undefined;
  /** Whether the visitor sent or chose it, so that nothing else may interrupt. */
  chosen: boolean;
  /** When it was lit, or last put out. Whatever had ended by then is old news. */
  since: number;
}

/** How long a verdict stays before another thought may take its place. */
const HOLD_MS = 12_000;
const CHOSEN_HOLD_MS = 120_000;
/** How long a committee stays together when nothing else wants the light. */
const DISPERSE_MS = 45_000;

/** Where the light should be now. It is `light` itself unless it moves. */
export function moveSpotlight(
  light: Spotlight,
  lit: Thought | undefined,
  show: Thought[],
  now: number,
): Spotlight {
  const onto = (id: string | undefined) => ({ id, chosen: false, since: now });
  const others = show.filter(({ id, text }) => id !== light.id && text !== null);
  const news = (after: number) =>
    others.find(({ status }) => status === 'deliberating') ??
    others.findLast(({ scores, ended_at }) => scores && ended_at !== null && ended_at > after);

  if (light.id === undefined) {
    const next = news(light.since);
    return next ? onto(next.id) : light;
  }
  const settledAt = lit && settled(lit, light);
  if (settledAt === undefined) return light;

  const shownMs = now - Math.max(settledAt, light.since);
  if (shownMs < (light.chosen ? CHOSEN_HOLD_MS : HOLD_MS)) return light;
  const next = news(light.chosen ? now - HOLD_MS : Math.max(settledAt, light.since));
  if (next) return onto(next.id);
  return light.chosen || shownMs < DISPERSE_MS ? light : onto(undefined);
}

/** When there stopped being anything more to watch for, if that time has come. */
function settled(lit: Thought, light: Spotlight): number | undefined {
  const awaited = lit.status === 'deliberating' || (light.chosen && lit.status !== 'held');
  return lit.ended_at ?? (awaited ? undefined : light.since);
}
