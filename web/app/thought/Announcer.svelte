<!-- Tells a screen reader where a thought stands, once it has stood there long enough to be worth saying. -->
<script lang="ts">
  import type { Thought } from '../api/types';
  import { STATUSES, textOf } from '../words';

  let { thought }: { thought: Thought | undefined } = $props();

  const STEADY_MS = 1200;
  const status = $derived(thought && `${thought.id} ${thought.status}`);
  let announcement = $state('');

  $effect(() => {
    if (!status) return;
    const timer = setTimeout(() => {
      if (!thought) return;
      const opening = textOf(thought).split(/\s+/, 12).join(' ').slice(0, 120);
      announcement = `${STATUSES[thought.status]}: “${opening}”. ${thought.explanation}`;
    }, STEADY_MS);
    return () => clearTimeout(timer);
  });
</script>

<p class="unseen" aria-live="polite">{announcement}</p>
