<!-- Tells a screen reader where a thought stands, once it has stood there long enough to be worth saying. -->
<script lang="ts">
  import { live } from '../api/live.svelte';
  import type { Thought } from '../api/types';
  import { leaningOf, underWay } from '../debate/progress';
  import { gathers } from '../field/look';
  import { label } from '../label';
  import { listed, openingOf } from '../words';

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
        announcement = label('announce.round', { round: debate.round, leaning: leaningOf(debate) });
        return;
      }
      const { ballot, explanation } = thought;
      const said = { status: label(`status.${thought.status}`), idea: openingOf(thought), explanation };
      // When the whole roster votes, its names would take minutes to read.
      const names = ballot?.open && gathers(thought) ? listed(ballot.seats.map(live.nameOf)) : '';
      announcement = `${label('announce.status', said)} ${names && label('announce.seated', { names })}`;
    }, STEADY_MS);
    return () => clearTimeout(timer);
  });
</script>

<p class="unseen" id="announcer" aria-live="polite">{announcement}</p>
