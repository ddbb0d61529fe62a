<script lang="ts">
  import { api } from '../api/client';
  import type { About } from '../api/types';
  import Contract from './Contract.svelte';
  import { Drafts } from './drafts.svelte';
  import Guide from './Guide.svelte';
  import Workbench from './Workbench.svelte';

  const drafts = new Drafts();
  let about = $state.raw<About>();
  // The editor works without it, lacking only the names of features.
  api.about().then(
    (answer) => (about = answer),
    () => {},
  );
</script>

<Workbench {drafts} {about} />
<Guide {drafts} />

<h2>The contract</h2>
<p>All that an agent’s code may export and import, in any language, is in one WIT file.</p>
<Contract />

<style>
  /* The heading gives up its room, so that a laptop shows the file and its faults together. */
  :global(#contribute) {
    padding-top: 1.75rem;

    :global(.heading) {
      display: flex;
      flex-wrap: wrap;
      align-items: baseline;
      column-gap: 1.5rem;
      margin-bottom: 1.5rem;
    }

    :global(h1) {
      font-size: 2.5rem;
    }
  }

  p {
    color: var(--soft);
  }
</style>
