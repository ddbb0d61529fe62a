import { tick } from 'svelte';

/** The agent whose panel is open. */
class Selection {
  agent = $state<string>();
  /** Whether its bubble is low on the screen, where a sheet would cover it. */
  low = $state(false);
  /** The control that opened the panel, which has the focus back afterwards. */
  opener = $state.raw<Element | null>(null);

  /** Selects a bubble, or nothing. The focus stays in the field. */
  point(agent: string | undefined, low: boolean) {
    [this.agent, this.low, this.opener] = [agent, low, null];
  }

  /** Selects an agent by its name. The focus moves to its panel. */
  open(agent: string) {
    [this.agent, this.low, this.opener] = [agent, false, document.activeElement];
  }

  async close() {
    const { opener } = this;
    this.point(undefined, false);
    await tick();
    if (opener instanceof HTMLElement) opener.focus();
  }
}

export const selection = new Selection();
