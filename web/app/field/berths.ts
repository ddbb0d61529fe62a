/** Which berth each idea on the rim has. It keeps the same one for as long as it stays. */
export class Berths {
  #held: (string | undefined)[] = [];

  /** A berth below `room` for each of `ids`, of which there are no more than that. */
  assign(ids: string[], room: number): number[] {
    this.#held = Array.from({ length: room }, (_, berth) => ids.find((id) => id === this.#held[berth]));
    for (const id of ids) if (!this.#held.includes(id)) this.#held[this.#held.indexOf(undefined)] = id;
    return ids.map((id) => this.#held.indexOf(id));
  }
}
