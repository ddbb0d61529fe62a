import { describe, expect, test } from 'vitest';
import type { Agent, Hue } from '../api/types';
import { HUES } from '../colour';
import { debated, passed } from '../stage/specimen';
import { frameOf, gap, margin } from './geometry';
import { sceneOf } from './scene';
import { Wheel } from './wheel';

const NAMES = ['Joy', 'Curiosity', 'Sage', 'Procrastination', 'Loss Aversion', 'Hermit', 'Patience', 'Muse'];
const AGENTS = Array.from({ length: 80 }, (_, index): Agent => ({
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

test('a seat that is talked round shows its new claim, and moves nobody', () => {
  const frame = frameOf({ width: 1022, height: 680 }, AGENTS.length);
  const bubblesAt = (stance: number) =>
    sceneOf(frame, AGENTS, debated({ 'agent-0': stance }), () => 40).bubbles;
  const [before, after] = [bubblesAt(-5), bubblesAt(2)];
  expect([before[0]!.look.figure, after[0]!.look.figure]).toEqual(['−5', '+2']);
  expect(after.map(({ spot }) => spot)).toEqual(before.map(({ spot }) => spot));
});

test('a change of hue recolours one bubble and moves none', () => {
  const [wheel, frame] = [new Wheel(), frameOf({ width: 1022, height: 680 }, AGENTS.length)];
  const bubblesOf = (agents: Agent[]) => sceneOf(frame, wheel.arrange(agents), undefined, () => 40).bubbles;
  const [first, ...others] = bubblesOf(AGENTS);
  expect(first!.look.colour).toBe(HUES.joy);
  expect(bubblesOf(AGENTS.with(0, { ...AGENTS[0]!, hue: 'calm' }))).toEqual([
    { ...first, look: { ...first!.look, colour: HUES.calm } },
    ...others,
  ]);
});

describe.each([
  { screen: 'a phone', width: 360, height: 476 },
  { screen: 'a tablet', width: 768, height: 760 },
  { screen: 'a small laptop', width: 909, height: 490 },
  { screen: 'a laptop', width: 1022, height: 680 },
  { screen: 'a wall', width: 3000, height: 1900 },
])('on $screen', (size) => {
  const frame = frameOf(size, AGENTS.length);
  const bubblesWith = (seats: number) => {
    const thought = seats > 0 ? passed(AGENTS.slice(0, seats).map(({ id }) => id)) : undefined;
    return sceneOf(frame, new Wheel().arrange(AGENTS), thought, (text) => text.length * frame.fontSize * 0.52)
      .bubbles;
  };

  test.each([0, 7, 15, 80])(
    'with %i seats, nothing can drift into anything else or off the field',
    (seats) => {
      const spots = bubblesWith(seats).map(({ spot }) => spot);
      const heart = { box: { x: 0, y: 0, ...frame.heart }, roam: 0 };
      for (const spot of spots) {
        const others = [heart, ...spots].filter((other) => other !== spot);
        const gaps = others.map((other) => gap(spot.box, other.box) - other.roam);
        expect(Math.min(margin(spot.box, frame), ...gaps) - spot.roam).toBeGreaterThanOrEqual(0);
      }
    },
  );

  test('every seat of a committee is named', () => {
    expect(bubblesWith(15).filter(({ look, spot }) => look.seat && spot.named)).toHaveLength(15);
  });

  test('at rest everyone is named, if the screen has room', () => {
    const named = bubblesWith(0).filter(({ spot }) => spot.named);
    expect(named.length).toBeGreaterThanOrEqual(frame.roomy ? AGENTS.length : 10);
  });
});
