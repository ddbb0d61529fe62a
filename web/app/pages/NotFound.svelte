<script lang="ts">
  import Sheet from '../chrome/Sheet.svelte';

  let { lead = 'There is no page at this address.' }: { lead?: string } = $props();
</script>

<Sheet title="Nothing comes to mind" {lead}>
  <p>
    Look through <a href="/journal">the journal</a>, open <a href="/map">the map</a>, or go back to
    <a href="/">the observatory</a>.
  </p>
</Sheet>
