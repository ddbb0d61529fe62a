<!-- A stance that is only said. It is hollow, where a vote is solid. -->
<script lang="ts">
  import { stanceColour } from '../colour';
  import { label } from '../label';
  import { signed } from '../words';

  let { stance }: { stance: number } = $props();
</script>

<span class="claim" style:--stance={stanceColour(stance)}>
  <span class="unseen">{label('debate.claims')}</span>
  {signed(stance)}
</span>

<style>
  .claim {
    position: relative;
    min-width: 2.25rem;
    border: 1px solid var(--stance);
    border-radius: 1rem;
    background: color-mix(in srgb, var(--stance) 18%, transparent);
    font-size: var(--small);
    font-weight: 600;
    line-height: 1.3;
    text-align: center;
    white-space: nowrap;
  }
</style>
