<!-- A waiting idea's place in line. The stream carries only the head of the line, so this asks. -->
<script lang="ts">
  import { api } from '../api/client';
  import { label } from '../label';

  let { id }: { id: string } = $props();

  const POLL_MS = 4000;
  const asked = $derived(id);
  let ahead = $state<number | null>();

  $effect(() => {
    const wanted = asked;
    ahead = null;
    async function ask() {
      const answer = await api.thought(wanted).catch(() => undefined);
      if (wanted === asked) ahead = answer?.ahead;
    }
    ask();
    const timer = setInterval(ask, POLL_MS);
    return () => clearInterval(timer);
  });
</script>

{#if ahead === 0}
  {label('line.next')}
{:else if ahead}
  {label('line.ahead', { ahead, place: ahead + 1 })}
{/if}
