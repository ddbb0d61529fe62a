import { api } from '../api/client';
import type { Signal } from '../api/types';

/** Tells the mind how the page is being received. A signal that is lost is no concern of the visitor's. */
export const signal = (told: Signal) => void api.signal(told).catch(() => {});

/** Signals how long the visitor looked before touching anything. */
export function signalFirstInteraction() {
  const listening = new AbortController();
  for (const kind of ['pointerdown', 'keydown']) {
    addEventListener(
      kind,
      ({ timeStamp }) => {
        listening.abort();
        signal({ kind: 'first_interaction', ms: Math.round(timeStamp) });
      },
      { signal: listening.signal, capture: true },
    );
  }
}
