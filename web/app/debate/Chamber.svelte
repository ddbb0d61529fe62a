<!-- A debate as it is watched: the leaning, the newest turns, and what is awaited. -->
<script lang="ts">
  import type { Debate } from '../api/types';
  import { label } from '../label';
  import Allowance from './Allowance.svelte';
  import Leaning from './Leaning.svelte';
  import Now from './Now.svelte';
  import Tail from './Tail.svelte';
  import Transcript from './Transcript.svelte';

  interface Props {
    debate: Debate;
    isLive: boolean;
    /** Whether the reader is keeping up with the newest turn. */
    following?: boolean;
  }
  let { debate, isLive, following = $bindable(true) }: Props = $props();
</script>

<div>
  <Leaning {debate} />
  <Tail name={label('debate.transcript')} bind:following><Transcript {debate} /></Tail>
  {#if isLive}<Now {debate} />{/if}
  <Allowance {debate} />
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
  }
</style>
