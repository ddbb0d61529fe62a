import type { Agent, Hue } from '../api/types';
import { HUES } from '../colour';

const HUE_ORDER = Object.keys(HUES);

/** The order of agents round the field: by the hue that each wore first, so a new hue moves nobody. */
export class Wheel {
  readonly #firstHues = new Map<string, Hue>();

  arrange(agents: Agent[]): Agent[] {
    for (const { id, hue } of agents) if (!this.#firstHues.has(id)) this.#firstHues.set(id, hue);
    const place = ({ id }: Agent) => HUE_ORDER.indexOf(this.#firstHues.get(id)!);
    return agents.toSorted((a, b) => place(a) - place(b));
  }
}
