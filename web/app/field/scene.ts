import type { Thought } from '../api/types';
import { outcomeColour } from '../colour';
import { CENTRE, type Box, type Frame, type Point, type Size } from './geometry';
import { Ground } from './ground';
import { layOut, type Body, type Spot } from './layout';
import { gathers, lookOf, type Look } from './look';
import type { Presence, Survey } from './survey';

/** The field as it should look once everything has stopped moving. */
export interface Scene {
  frame: Frame;
  markers: { idea: Thought; box: Box }[];
  bubbles: Bubble[];
  gathered: boolean;
  outcome: string | undefined;
}

export interface Bubble {
  id: string;
  presence: Presence;
  /** Its name, in one line or two. */
  lines: string[];
  label: Size;
  look: Look;
  spot: Spot;
  /** Where its idea is, if that is on the rim. */
  tether: Point | undefined;
}

export const NAME_GAP = 3;
export const LINE_HEIGHT = 1.15;

/** `berths` has the index of each rim idea's berth, and `measure` gives the width of a name. */
export function sceneOf(
  frame: Frame,
  { lit, rim, presences }: Survey,
  berths: number[],
  measure: (text: string) => number,
): Scene {
  const gathered = gathers(lit);
  const markers = rim.map((idea, index) => ({ idea, box: frame.berths[berths[index]!]! }));
  // Supporters sit down the right and detractors up the left, by instinct, so that no argument moves a chair.
  const instinct = (id: string) => lit?.scores?.[id] ?? 0;
  const chairs = presences
    .filter(({ idea, seated }) => gathered && seated && idea === lit)
    .sort((a, b) => instinct(b.agent.id) - instinct(a.agent.id));

  const cast = presences.map((presence) => {
    const { id, name } = presence.agent;
    const lines = measure(name) > frame.fontSize * 6.5 ? halve(name) : [name];
    const label = {
      width: Math.max(...lines.map(measure)) + 4,
      height: NAME_GAP + lines.length * frame.fontSize * LINE_HEIGHT,
    };
    const tether = markers.find(({ idea }) => idea === presence.idea)?.box;
    return { id, presence, lines, label, tether, look: lookOf(presence, lit, frame) };
  });
  const bodies = cast.map(({ presence, label, tether, look }, index): Body => {
    const chair = chairs.indexOf(presence);
    const everyoneVotes = look.seat !== undefined && !gathered;
    return {
      radius: look.radius + look.rim,
      label: look.wantsName ? label : undefined,
      chair: chair < 0 ? undefined : chair,
      goal: presence.idea && !everyoneVotes ? (tether ?? CENTRE) : undefined,
      seated: presence.seated && !everyoneVotes,
      // The fraction breaks ties all round the wheel, instead of in favour of its first hue.
      care: presence.care + ((index * 0.618) % 1),
    };
  });
  const spots = spotsFor(
    frame,
    markers.map(({ box }) => box),
    bodies,
  );
  const bubbles = cast.map((bubble, index) => ({ ...bubble, spot: spots[index]! }));
  return { frame, markers, bubbles, gathered, outcome: lit && outcomeColour(lit.status) };
}

/** Who is named when names are `shrink` times smaller, as they are to a camera that has come closer. */
export function namedAt({ frame, markers, bubbles }: Scene, shrink: number): Set<string> {
  const named = new Set(bubbles.filter(({ spot }) => spot.named).map(({ id }) => id));
  if (shrink === 1) return named;

  const boxOf = ({ spot, look, label }: Bubble) => {
    const [width, height] = [label.width / shrink, label.height / shrink];
    return { x: spot.x, y: spot.y + look.radius + look.rim + height / 2 + 0.01, width, height };
  };
  const ground = new Ground(frame, 0, [{ ...CENTRE, ...frame.heart }, ...markers.map(({ box }) => box)]);
  for (const bubble of bubbles) {
    const across = 2 * (bubble.look.radius + bubble.look.rim);
    ground.take({ ...bubble.spot, width: across, height: across });
    if (named.has(bubble.id)) ground.take(boxOf(bubble));
  }
  for (const bubble of bubbles) {
    if (named.has(bubble.id) || !ground.isFree(boxOf(bubble))) continue;
    ground.take(boxOf(bubble));
    named.add(bubble.id);
  }
  return named;
}

let last: { question: string; spots: Spot[] } | undefined;

/** A vote arriving moves nobody, so the last layout usually serves again. */
function spotsFor(...asked: Parameters<typeof layOut>): Spot[] {
  const question = JSON.stringify(asked);
  if (last?.question !== question) last = { question, spots: layOut(...asked) };
  return last.spots;
}

/** Breaks a name at the space nearest its middle. */
function halve(name: string): string[] {
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return at === undefined ? [name] : [name.slice(0, at), name.slice(at + 1)];
}
