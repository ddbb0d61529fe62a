// When to ask the server for a dry run, and which of its answers to believe.

import type { Refusal } from '../api/client';
import type { DryRun } from '../api/types';

/** How long typing must rest before a draft is sent. */
const REST_MS = 350;
/** The server allows 60 dry runs a minute, so one typist alone is never turned away. */
const SPACING_MS = 1050;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 16_000;

/** The refusals that pass with time. Any other would only be repeated. */
const DELAYS: Record<string, string> = {
  rate_limited: 'That was many checks in one minute. Keep writing, and this will catch up.',
  crowded: 'The mind is busy. Keep writing, and this will catch up.',
  unreachable: 'The mind is out of reach. Keep writing, and this will catch up.',
};

export type Progress =
  | { state: 'checking' }
  | { state: 'answered'; answer: DryRun }
  | { state: 'delayed' | 'refused'; why: string };

/** Keeps at most one request in flight, and reports only on the latest draft. */
export class Rehearsal {
  #ask;
  #report;
  #source = '';
  #timer?: ReturnType<typeof setTimeout>;
  #asking = false;
  #delayed = false;
  #notBefore = 0;
  #retryMs = FIRST_RETRY_MS;

  constructor(ask: (source: string) => Promise<DryRun>, report: (progress: Progress) => void) {
    this.#ask = ask;
    this.#report = report;
  }

  /** Takes the draft as it now is. One that was not `typed` has no rest to wait for. */
  revise(source: string, typed: boolean) {
    this.#source = source;
    if (!this.#delayed) this.#report({ state: 'checking' });
    if (!this.#asking) this.#schedule(typed ? REST_MS : 0);
  }

  #schedule(restMs: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), Math.max(restMs, this.#notBefore - performance.now()));
  }

  async #send() {
    const source = this.#source;
    this.#notBefore = performance.now() + SPACING_MS;
    this.#asking = true;
    const progress = await this.#ask(source).then(
      (answer): Progress => ({ state: 'answered', answer }),
      ({ code, message }: Refusal): Progress =>
        DELAYS[code] ? { state: 'delayed', why: DELAYS[code] } : { state: 'refused', why: message },
    );
    this.#asking = false;
    this.#delayed = progress.state === 'delayed';
    if (this.#delayed) this.#notBefore = performance.now() + this.#retryMs;
    this.#retryMs = this.#delayed ? Math.min(2 * this.#retryMs, LAST_RETRY_MS) : FIRST_RETRY_MS;

    const stale = source !== this.#source;
    this.#report(stale && !this.#delayed ? { state: 'checking' } : progress);
    if (stale || this.#delayed) this.#schedule(REST_MS);
  }
}
