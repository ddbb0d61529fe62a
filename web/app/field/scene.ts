import type { Agent, Thought } from '../api/types';
import { outcomeColour } from '../colour';
import type { Frame } from './geometry';
import { layOut, type Body, type Spot } from './layout';
import { gathers, lookOf, type Look } from './look';

/** The field as it should look once everything has stopped moving. */
export interface Scene {
  frame: Frame;
  bubbles: Bubble[];
  gathered: boolean;
  outcome: string | undefined;
}

export interface Bubble {
  id: string;
  /** Its name, in one line or two. */
  lines: string[];
  look: Look;
  spot: Spot;
}

export const NAME_GAP = 3;
export const LINE_HEIGHT = 1.15;

/** `agents` stand round the field in the order given, and `measure` gives the width of a name. */
export function sceneOf(
  frame: Frame,
  agents: Agent[],
  thought: Thought | undefined,
  measure: (text: string) => number,
): Scene {
  const gathered = gathers(thought);
  const cast = agents.map((agent) => ({
    id: agent.id,
    lines: measure(agent.name) > frame.fontSize * 6.5 ? halve(agent.name) : [agent.name],
    look: lookOf(agent, thought, frame),
  }));
  const bodies = cast.map(({ id, lines, look }, index) => ({
    radius: look.radius + look.rim,
    label: look.wantsName
      ? {
          width: Math.max(...lines.map(measure)) + 4,
          height: NAME_GAP + lines.length * frame.fontSize * LINE_HEIGHT,
        }
      : undefined,
    seated: gathered && look.seat !== undefined,
    // The fraction breaks ties all round the wheel, instead of in favour of its first hue.
    prominence: Math.abs(thought?.scores?.[id] ?? 0) + ((index * 0.618) % 1),
  }));
  const spots = spotsFor(frame, bodies);
  return {
    frame,
    bubbles: cast.map((bubble, index) => ({ ...bubble, spot: spots[index]! })),
    gathered,
    outcome: thought && outcomeColour(thought.status),
  };
}

let last: { question: string; spots: Spot[] } | undefined;

/** A vote arriving moves nobody, so the last layout usually serves again. */
function spotsFor(frame: Frame, bodies: Body[]): Spot[] {
  const question = JSON.stringify([frame, bodies]);
  if (last?.question !== question) last = { question, spots: layOut(frame, bodies) };
  return last.spots;
}

/** Breaks a name at the space nearest its middle. */
function halve(name: string): string[] {
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2));
  return at === undefined ? [name] : [name.slice(0, at), name.slice(at + 1)];
}
