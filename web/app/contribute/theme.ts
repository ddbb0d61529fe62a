// The editor's looks. The page's style sheet stops at the shadow root, but its variables pass through.

import { Decoration, EditorView } from '@codemirror/view';
import { HUES } from '../colour';
import { tokens } from './syntax';

const MONO = "ui-monospace, 'SF Mono', Menlo, Consolas, monospace";

const colouring = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(
    tokens(doc).map(({ from, to, kind }) => Decoration.mark({ class: kind }).range(from, to)),
    true,
  ),
);

const styles = EditorView.theme(
  {
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { maxHeight: 'max(36rem, 62svh)', fontFamily: MONO, lineHeight: '1.65' },
    '.cm-content': { padding: '0.75rem 0', caretColor: 'var(--gold)' },
    '.cm-line': { padding: '0 0.75rem 0 0.5rem' },
    '.cm-gutters': { border: 'none', background: 'none', color: 'var(--mist)' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 0.4rem 0 0.75rem', opacity: 0.8 },
    '.cm-activeLine': { background: 'none' },
    '&.cm-focused .cm-activeLine': { background: '#ffffff0a' },
    '::selection': { background: 'var(--gold)', color: 'var(--night)' },

    '.fence, .comment, .key': { color: 'var(--mist)' },
    '.feature': { color: HUES.calm },
    '.number': { color: 'var(--gold)' },
    '.word': { color: HUES.disgust },
    '.persona': { color: 'var(--soft)', font: '1.2em/1 var(--serif)' },

    // The stock squiggle is a data: image, which the content security policy refuses.
    '.cm-lintRange.cm-lintRange-error': {
      background: '#ffa69b1f',
      textDecoration: 'underline wavy var(--alarm)',
      textDecorationSkipInk: 'none',
      textUnderlineOffset: '0.25em',
    },
    '.cm-lintPoint:after': { borderBottomColor: 'var(--alarm)' },
    '.cm-tooltip': {
      overflow: 'hidden',
      maxWidth: 'min(26rem, 88vw)',
      border: '1px solid var(--edge)',
      borderRadius: '0.5rem',
      background: 'var(--night)',
      font: 'var(--small)/1.4 var(--sans)',
    },
    '.cm-diagnostic': { padding: '0.4rem 0.7rem', border: 'none' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': {
      maxHeight: 'none',
      fontFamily: MONO,
      whiteSpace: 'normal',
      '& > li': { padding: '0.35rem 0.7rem', lineHeight: '1.4' },
      '& > li[aria-selected]': { background: 'var(--line)', outline: '2px solid transparent' },
    },
    '.cm-completionMatchedText': { color: 'var(--gold)', textDecoration: 'none' },
    '.cm-completionDetail': { display: 'block', margin: 0, color: 'var(--mist)', font: '1em var(--sans)' },
  },
  { dark: true },
);

export const theme = [colouring, styles];
