import { takesPart } from '../agent/life';
import type { Agent, Diff, Message, Mind, Place, Thought } from './types';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/** The mind as the stream last showed it. */
class Live {
  link = $state<'connecting' | 'open' | 'lost'>('connecting');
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
    this.#connect(FIRST_RETRY_MS);
  }

  #connect(retryMs: number) {
    const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/api/v1/stream`);
    let expected = 0;
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      // After a gap only a new connection's snapshot can be trusted.
      if (message.type === 'diff' && message.number !== expected) return socket.close();
      expected = message.number + 1;
      retryMs = FIRST_RETRY_MS;
      this.link = 'open';
      this.#apply(
        message.type === 'diff' ? message : { ...message.snapshot, gone: this.thoughts.map(({ id }) => id) },
      );
    };
    socket.onclose = () => {
      this.link = 'lost';
      // The jitter keeps a crowd from coming back all at once after a restart.
      const waitMs = retryMs * (0.5 + Math.random());
      setTimeout(() => this.#connect(Math.min(retryMs * 2, LONGEST_RETRY_MS)), waitMs);
    };
  }

  #apply(diff: Diff) {
    this.#clock = Date.now();
    this.#skewMs = diff.now - this.#clock;
    this.mind = diff.mind ?? this.mind;
    this.roster = diff.roster ?? this.roster;
    this.leaderboard = diff.leaderboard ?? this.leaderboard;
    const stale = [...diff.gone, ...diff.thoughts.map(({ id }) => id)];
    const kept = this.thoughts.filter(({ id }) => !stale.includes(id));
    this.thoughts = [...kept, ...diff.thoughts].sort((a, b) => Number(a.id) - Number(b.id));
  }
}

export const live = new Live();
