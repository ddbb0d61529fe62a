<!-- A revealed vote, in its colour on the ramp. -->
<script lang="ts">
  import { stanceColour, stanceInk } from '../colour';
  import { signed } from '../words';

  let { stance }: { stance: number } = $props();
</script>

<span class="stance" style:background={stanceColour(stance)} style:color={stanceInk(stance)}>
  {signed(stance)}
</span>

<style>
  .stance {
    display: grid;
    place-items: center;
    width: 2.125rem;
    height: 2.125rem;
    border-radius: 50%;
    font-size: var(--small);
    font-weight: 650;
    forced-color-adjust: none;
  }
</style>
