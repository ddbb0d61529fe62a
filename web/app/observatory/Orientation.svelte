<!-- How to read the field, in three steps: side by side where there is room, and otherwise one at a time. -->
<script lang="ts">
  import { HUES, stanceColour } from '../colour';
  import { label } from '../label';
  import { oriented } from './preference.svelte';

  /** Each step's picture, as circles of x, y, radius and colour. */
  const STEPS = [
    [
      'drift',
      [
        [8, 30, 4, HUES.calm],
        [20, 22, 5, HUES.joy],
        [33, 12, 6, HUES.surprise],
      ],
    ],
    [
      'size',
      [
        [7, 24, 4, HUES.fear],
        [27, 20, 12, HUES.fear],
      ],
    ],
    [
      'colour',
      [
        [6, 20, 6, stanceColour(-8)],
        [20, 20, 6, stanceColour(0)],
        [34, 20, 6, stanceColour(10)],
      ],
    ],
  ] as const;

  let shown = $state(0);

  function dismiss() {
    oriented.on = true;
    document.getElementById('help')?.focus();
  }
</script>

<section aria-label={label('view.help')}>
  <ol aria-live="polite">
    {#each STEPS as [step, circles], index (step)}
      <li class={{ shown: index === shown }}>
        <svg viewBox="0 0 40 40" aria-hidden="true">
          {#each circles as [cx, cy, r, fill] (cx)}<circle {cx} {cy} {r} {fill} />{/each}
        </svg>
        <p><strong>{label(`orientation.${step}.title`)}</strong> {label(`orientation.${step}.body`)}</p>
      </li>
    {/each}
  </ol>
  <button class="quiet-button stepping" onclick={() => (shown < STEPS.length - 1 ? shown++ : dismiss())}>
    {label(shown < STEPS.length - 1 ? 'orientation.next' : 'orientation.done')}
  </button>
  <button class="quiet-button at-once" onclick={dismiss}>{label('orientation.done')}</button>
</section>

<style>
  section,
  li {
    display: flex;
    align-items: center;
    gap: 0.75rem;
  }

  section {
    min-height: 4.25rem;
    padding: 0.4rem var(--gutter);
    border-bottom: 1px solid var(--line);
    background: var(--raised);
    color: var(--mist);
    font-size: var(--small);
    line-height: 1.35;
  }

  ol {
    display: flex;
    flex: 1;
    gap: 2rem;
  }

  svg {
    flex: none;
    width: 2.25rem;
  }

  strong {
    color: var(--paper);
    font-weight: 600;
  }

  button {
    border-color: var(--edge);
    color: var(--gold);
  }

  @media (width < 60rem) {
    li:not(.shown),
    .at-once {
      display: none;
    }
  }

  @media (width >= 60rem) {
    li {
      flex: 0 1 32rem;
    }

    strong {
      display: block;
    }

    .stepping {
      display: none;
    }
  }
</style>
