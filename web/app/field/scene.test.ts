import { describe, expect, test } from 'vitest';
import type { Agent, Thought } from '../api/types';
import { HUES, stanceColour } from '../colour';
import { atStep, beatsOf } from '../stage/beats';
import { crowd, instincts } from '../stage/crowd';
import { debated, passed } from '../stage/specimen';
import { Berths } from './berths';
import { fieldPoint, moved, WHOLE } from './camera';
import { frameOf, gap, margin, type Size } from './geometry';
import { Motion } from './motion';
import { namedAt, sceneOf } from './scene';
import { surveyOf } from './survey';
import { Wheel } from './wheel';

const AGENTS = crowd(80);
const LAPTOP = { width: 1022, height: 680 };
const seats = (count: number) => AGENTS.slice(0, count).map(({ id }) => id);
const waiting = (id: number, agents = AGENTS) =>
  passed([], { id: `${id}`, status: 'scored', ballot: null, ended_at: null, scores: instincts(agents, id) });

function sceneWith(lit?: Thought, show: Thought[] = [], size: Size = LAPTOP, agents: Agent[] = AGENTS) {
  const frame = frameOf(size, agents.length);
  const survey = surveyOf(agents, show, lit, frame.berths.length);
  const berths = survey.rim.map((_, index) => index);
  return sceneOf(frame, survey, berths, (text) => text.length * frame.fontSize * 0.52);
}

test('a seat that is talked round shows its new claim, and moves nobody', () => {
  const [before, after] = [-5, 2].map((stance) => sceneWith(debated({ 'agent-0': stance })).bubbles);
  expect([before![0]!.look.figure, after![0]!.look.figure]).toEqual(['−5', '+2']);
  expect(after!.map(({ spot }) => spot)).toEqual(before!.map(({ spot }) => spot));
});

test('a change of hue recolours one bubble and moves none', () => {
  const wheel = new Wheel();
  const [before, after] = [AGENTS, AGENTS.with(0, { ...AGENTS[0]!, hue: 'calm' })].map(
    (agents) => sceneWith(undefined, [], LAPTOP, wheel.arrange(agents)).bubbles,
  );
  expect([before![0]!.look.colour, after![0]!.look.colour]).toEqual([HUES.joy, HUES.calm]);
  expect(after!.map(({ spot }) => spot)).toEqual(before!.map(({ spot }) => spot));
});

test('an agent stands nearer to the idea that it cares about than to the other', () => {
  const { bubbles, markers } = sceneWith(undefined, [waiting(2), waiting(3)]);
  const drawn = bubbles.filter(({ presence }) => presence.idea);
  expect(drawn.length).toBeGreaterThan(30);
  for (const { id, spot } of drawn) {
    const away = ({ box }: (typeof markers)[0]) => Math.hypot(box.x - spot.x, box.y - spot.y);
    const cares = markers
      .toSorted((a, b) => away(a) - away(b))
      .map(({ idea }) => Math.abs(idea.scores![id]!));
    expect(cares[0]).toBeGreaterThanOrEqual(cares[1]!);
  }
});

test('only the lit committee shows its claims, and another gathers in its own hues', () => {
  const other = { ...debated({ 'agent-1': -9 }), id: '2' };
  const [first, second] = sceneWith(debated({ 'agent-0': 9 }), [other]).bubbles;
  expect(first!.look.colour).toBe(stanceColour(9));
  expect(second).toMatchObject({
    presence: { idea: other, seated: true },
    look: { colour: HUES.anticipation, figure: '' },
  });
});

test('claims fade in, the reveal and the outcome take one frame, and then nothing moves', () => {
  const motion = new Motion();
  const blending = (thought: Thought | undefined) => {
    motion.aim(sceneWith(thought));
    motion.advance(16);
    return motion.sprites
      .filter(({ bubble }) => bubble.look.seat)
      .map(({ lingering, fill }) => lingering > 0 || fill < 1);
  };
  const ended = passed(seats(7));
  blending(undefined);
  expect(blending(debated(Object.fromEntries(seats(7).map((id) => [id, -4]))))).toEqual(Array(7).fill(true));
  expect(motion.sprites.at(-1)!.lingering).toBeGreaterThan(0.9);
  expect(blending(atStep(ended, beatsOf(ended).length - 2))).toEqual(Array(7).fill(false));
  expect(blending(ended)).toEqual(Array(7).fill(false));
  expect(motion.sprites.at(-1)!.bubble.look.colour).toBe(stanceColour(10));
  expect([motion.advance(16), motion.advance(3000)]).toEqual([true, false]);
});

test('an idea keeps its berth when others come and go', () => {
  const berths = new Berths();
  expect(berths.assign(['a', 'b', 'c'], 4)).toEqual([0, 1, 2]);
  expect(berths.assign(['d', 'c', 'b'], 4)).toEqual([0, 2, 1]);
  expect(berths.assign(['c'], 1)).toEqual([0]);
});

test('a pinch keeps its point under the fingers, and no drag leaves the field', () => {
  const at = { x: 100, y: -50 };
  const close = moved(WHOLE, LAPTOP, at, at, 2);
  expect(fieldPoint(close, at)).toEqual(at);
  expect(moved(close, LAPTOP, at, { x: 9000, y: 9000 }, 1)).toEqual({ x: 511, y: 340, zoom: 2 });
});

test('zooming in on a phone names more of the crowd', () => {
  const scene = sceneWith(passed(seats(15)), [], { width: 360, height: 520 });
  expect(namedAt(scene, 3).size).toBeGreaterThan(namedAt(scene, 1).size + 30);
});

describe.each([
  { screen: 'a short phone', width: 360, height: 400 },
  { screen: 'a phone', width: 360, height: 476 },
  { screen: 'a tablet', width: 768, height: 760 },
  { screen: 'a small laptop', width: 909, height: 490 },
  { screen: 'a laptop', ...LAPTOP },
  { screen: 'a span', width: 1780, height: 820 },
])('on $screen', (size) => {
  const busy = (seated: number, agents = AGENTS) =>
    sceneWith(
      seated > 0 ? passed(seats(seated)) : undefined,
      Array.from({ length: 12 }, (_, index) => waiting(index + 2, agents)),
      size,
      agents,
    );

  test.each([
    [0, 80],
    [7, 80],
    [15, 80],
    [80, 80],
    [15, 400],
  ])('with %i seats of %i, nothing touches anything else or the edge', (seated, count) => {
    const { frame, markers, bubbles } = busy(seated, crowd(count));
    const boxes = [
      { x: 0, y: 0, ...frame.heart },
      ...[...markers, ...bubbles.map(({ spot }) => spot)].map(({ box }) => box),
    ];
    const gaps = boxes.map((box, index) =>
      Math.min(margin(box, frame), ...boxes.slice(0, index).map((other) => gap(box, other))),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0);
  });

  test('every seat of a committee is named', () => {
    expect(busy(15).bubbles.filter(({ look, spot }) => look.seat && spot.named)).toHaveLength(15);
  });

  test('at rest everyone is named, if the screen has room', () => {
    const { frame, bubbles } = sceneWith(undefined, [], size);
    expect(bubbles.filter(({ spot }) => spot.named).length).toBeGreaterThanOrEqual(frame.roomy ? 80 : 10);
  });
});
