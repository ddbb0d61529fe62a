<!-- Passes a thought's address on: through the device's own sheet if it has one, or else by the clipboard. -->
<script lang="ts">
  import { label } from '../label';
  import { signal } from './signals';

  let { id }: { id: string } = $props();

  let copied = $state<string>();

  async function share() {
    const url = `${location.origin}/t/${id}`;
    try {
      if (navigator.share) await navigator.share({ url });
      else await navigator.clipboard.writeText(url).then(() => (copied = id));
      signal({ kind: 'shared' });
    } catch {
      // The visitor thought better of it, or the browser refused. The link beside this button still serves.
    }
  }
</script>

<button class="aside" aria-live="polite" onclick={share}>
  {label(copied === id ? 'thought.copied' : 'thought.share')}
</button>

<style>
  button {
    min-width: 2.75rem;
    color: var(--mist);
    font-size: var(--small);
    text-decoration: underline var(--edge);
    text-underline-offset: 0.25em;

    &:hover {
      color: var(--gold);
    }
  }
</style>
