<!-- CodeMirror. In a shadow root it adopts its style sheets, where in the page it would need an inline one. -->
<script lang="ts">
  import { autocompletion } from '@codemirror/autocomplete';
  import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
  import { setDiagnostics } from '@codemirror/lint';
  import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
  import { onMount } from 'svelte';
  import type { About, Fault } from '../api/types';
  import { featureNames } from './completion';
  import { spanOf } from './syntax';
  import { theme } from './theme';

  interface Props {
    initial: string;
    faults?: Fault[];
    features?: About['features'];
    onchange: (source: string) => void;
  }
  let { initial, faults = [], features = [], onchange }: Props = $props();

  let host: HTMLElement;
  let view: EditorView;

  onMount(() => {
    const root = host.attachShadow({ mode: 'open' });
    view = new EditorView({
      doc: initial,
      parent: root,
      root,
      extensions: [
        theme,
        lineNumbers(),
        highlightActiveLine(),
        history(),
        autocompletion({ override: [featureNames(() => features)], icons: false, maxRenderedOptions: 5 }),
        // Neither map binds Tab, so it leaves the editor as it leaves any other field.
        keymap.of([...standardKeymap, ...historyKeymap]),
        EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'The agent file', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && onchange(state.doc.toString())),
      ],
    });
    return () => view.destroy();
  });

  $effect(() => {
    const marks = faults.map((fault) => ({
      ...spanOf(view.state.doc, fault),
      severity: 'error' as const,
      message: [fault.message, fault.help].filter(Boolean).join('\n'),
    }));
    view.dispatch(setDiagnostics(view.state, marks));
  });

  /** Left to itself, Chromium carries the old text's colour over in an inline style, which the policy refuses. */
  function typeOverSelection({ inputType, data }: InputEvent) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  }

  export function replace(source: string) {
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: source } });
  }

  export function select(fault: Fault) {
    const { from, to } = spanOf(view.state.doc, fault);
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.focus();
  }
</script>

<div bind:this={host}></div>

<style>
  div {
    font-size: 0.875rem;
    text-wrap: wrap;

    &:focus-within {
      outline: 2px solid var(--gold);
      outline-offset: -1px;
    }

    /* A phone zooms in on any smaller field. */
    @media (pointer: coarse) {
      font-size: 1rem;
    }
  }
</style>
