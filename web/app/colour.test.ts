import { expect, test } from 'vitest';
import { outcomeColour, stanceColour, stanceInk } from './colour';

const STANCES = Array.from({ length: 21 }, (_, index) => index - 10);

/** Relative luminance, as WCAG defines it. */
function luminance(colour: string): number {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = parseInt(colour.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
}

test.each(STANCES.slice(1))('stance %i is lighter than the one below it', (stance) => {
  expect(luminance(stanceColour(stance))).toBeGreaterThan(luminance(stanceColour(stance - 1)));
});

test.each(STANCES)('the number on stance %i has AA contrast', (stance) => {
  const both = [stanceColour(stance), stanceInk(stance)].map((colour) => luminance(colour) + 0.05);
  expect(Math.max(...both) / Math.min(...both)).toBeGreaterThanOrEqual(4.5);
});

test('an answered question has no outcome colour', () => {
  expect(outcomeColour('answered')).toBeUndefined();
});
