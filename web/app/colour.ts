import type { Hue, Status } from './api/types';
// The server draws its pages and previews from the same file.
import palette from './palette.json';

/** What agents wear at rest, in the order that they stand round the field. Pale, so none passes for a vote. */
export const HUES: Record<Hue, string> = palette.hues;

/** Five even stops from -10 to 10. Each is lighter than the last, so the order survives without colour. */
const RAMP = palette.ramp;

export function stanceColour(stance: number): string {
  const along = (stance + 10) / 5;
  const [from, to] = [RAMP[Math.floor(along)]!, RAMP[Math.ceil(along)]!];
  const channels = from.map((channel, index) => Math.round(channel + (to[index]! - channel) * (along % 1)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The colour of a number written on its `stanceColour`. */
export const stanceInk = (stance: number) => (stance <= -5 ? '#ffffff' : '#000000');

/** Only a decision has a colour: an answer and every other ending have none. */
export function outcomeColour(status: Status): string | undefined {
  if (status === 'graduated') return stanceColour(10);
  return status === 'abandoned' ? stanceColour(-8) : undefined;
}
