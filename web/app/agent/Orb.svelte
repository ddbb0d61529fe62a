<script lang="ts">
  import type { Hue } from '../api/types';
  import { HUES } from '../colour';

  let { hue }: { hue: Hue } = $props();
</script>

<span role="img" aria-label="Its hue is {hue}." style:--hue={HUES[hue]}></span>

<style>
  span {
    flex: none;
    width: 1.125rem;
    height: 1.125rem;
    border-radius: 50%;
    background: var(--hue);
    box-shadow: 0 0 1rem color-mix(in srgb, var(--hue) 55%, transparent);
  }
</style>
