<!-- Tells a screen reader where a thought stands, once it has stood there long enough to be worth saying. -->
<script lang="ts">
  import type { Thought } from '../api/types';
  import { leaningOf, underWay } from '../debate/progress';
  import { STATUSES, textOf } from '../words';

  let { thought }: { thought: Thought | undefined } = $props();

  const STEADY_MS = 1200;
  const debate = $derived(thought && underWay(thought));
  // A debate is announced once a round. Its turns are there to be read, and would drown everything else.
  const status = $derived(thought && `${thought.id} ${thought.status} ${debate?.round}`);
  let announcement = $state('');

  $effect(() => {
    if (!status) return;
    const timer = setTimeout(() => {
      if (!thought) return;
      if (debate && debate.round > 0) {
        announcement = `Round ${debate.round} of the debate. The committee leans ${leaningOf(debate)}.`;
        return;
      }
      const opening = textOf(thought).split(/\s+/, 12).join(' ').slice(0, 120);
      announcement = `${STATUSES[thought.status]}: “${opening}”. ${thought.explanation}`;
    }, STEADY_MS);
    return () => clearTimeout(timer);
  });
</script>

<p class="unseen" aria-live="polite">{announcement}</p>
