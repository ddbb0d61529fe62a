import { takesPart } from '../agent/life';
import { api } from './client';
import { patched } from './patch';
import { seed } from './seed';
import type { Agent, Message, Mind, Place, Snapshot, Thought } from './types';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;
const POLL_MS = 2000;

/** The mind as it was last seen. */
class Live {
  /** While it is `crowded`, the snapshot is polled. */
  link = $state<'connecting' | 'open' | 'crowded' | 'lost'>('connecting');
  mind = $state.raw<Mind>();
  /** Every agent, whether or not it takes part. */
  roster = $state.raw<Agent[]>([]);
  leaderboard = $state.raw<Place[]>([]);
  /** The thoughts on show, oldest first. */
  thoughts = $state.raw<Thought[]>([]);
  readonly scorers = $derived(this.roster.filter((agent) => takesPart(agent) && agent.kind === 'scorer'));

  #clock = $state(Date.now());
  #skewMs = $state(0);

  /** The server's time, moving on once a second. */
  get now() {
    return this.#clock + this.#skewMs;
  }

  agent = (id: string | null) => this.roster.find((agent) => agent.id === id);

  /** An agent that has left the roster is still known by its id. */
  nameOf = (id: string) => this.agent(id)?.name ?? id;

  start() {
    setInterval(() => (this.#clock = Date.now()), 1000);
    if (seed.snapshot) this.#show(seed.snapshot);
    this.#connect(FIRST_RETRY_MS);
  }

  #connect(retryMs: number) {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/v1/stream`);
    let last: { number: number; snapshot: Snapshot } | undefined;
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      if (message.type === 'snapshot') last = message;
      else if (message.number - 1 === last?.number)
        last = { number: message.number, snapshot: patched(last.snapshot, message.patch) };
      // After a gap only a new connection's snapshot can be trusted.
      else return socket.close();
      retryMs = FIRST_RETRY_MS;
      this.link = 'open';
      this.#show(last.snapshot);
    };
    socket.onclose = () => this.#poll(retryMs);
  }

  /** A browser is not told why a stream was refused, so the snapshot has to say. */
  async #poll(retryMs: number) {
    const snapshot = await api.snapshot().catch(() => undefined);
    if (snapshot) this.#show(snapshot);
    this.link = snapshot?.crowded ? 'crowded' : 'lost';
    // The jitter keeps a crowd from coming back all at once.
    const jitter = 0.5 + Math.random();
    if (snapshot?.crowded) setTimeout(() => this.#poll(retryMs), POLL_MS * jitter);
    else setTimeout(() => this.#connect(Math.min(retryMs * 2, LONGEST_RETRY_MS)), retryMs * jitter);
  }

  #show({ now, mind, roster, leaderboard, thoughts }: Snapshot) {
    this.#clock = Date.now();
    this.#skewMs = now - this.#clock;
    this.mind = mind;
    this.roster = roster;
    this.leaderboard = leaderboard;
    this.thoughts = thoughts;
  }
}

export const live = new Live();
