import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import type { About } from '../api/types';
import { placeOf, topics, WORDS } from './syntax';

/** What an expression may read besides a thought's features. */
const OWN_STATE = {
  natural: 'Its own score for the thought, from −10 to 10.',
  standing: 'The points that it can spread across ideas.',
  activation: 'Its mean activation at the last tick.',
  allowance: 'The share of its allowance that is left.',
  hunger: 'How short of money the mind is, from 0 to 1.',
};

/** Offers the names of features wherever one may be written. */
export const featureNames =
  (features: () => About['features']): CompletionSource =>
  (context) => {
    const { doc } = context.state;
    const typed = context.matchBefore(/[\w.]*/)!;
    const place = placeOf(doc, typed.from);
    if (!place || !(/^[a-z]/.test(typed.text) || context.explicit)) return null;
    // Enter after a finished word must start a new line, not turn `or` into `time_horizon`.
    if (place === 'expression' && WORDS.includes(typed.text)) return null;

    const options: Completion[] = [
      ...features().map(({ name, meaning }) => ({ label: name, detail: meaning })),
      ...topics(doc).map((label) => ({ label, detail: 'It is about this topic.' })),
    ];
    if (place === 'expression') {
      options.push(...Object.entries(OWN_STATE).map(([label, detail]) => ({ label, detail })));
    }
    return { from: typed.from, options };
  };
