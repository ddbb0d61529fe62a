<!-- A draft, beside its dry run. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { api } from '../api/client';
  import type { About, Fault, Trial } from '../api/types';
  import type { Drafts } from './drafts.svelte';
  import Editor from './Editor.svelte';
  import type { Example } from './examples';
  import Faults from './Faults.svelte';
  import Features from './Features.svelte';
  import { thresholds } from './figures';
  import Picker from './Picker.svelte';
  import { type Progress, Rehearsal } from './rehearsal';
  import Results from './Results.svelte';
  import Status from './Status.svelte';
  import Toolbar from './Toolbar.svelte';

  let { drafts, about }: { drafts: Drafts; about?: About } = $props();

  let editor = $state<Editor>();
  let progress = $state.raw<Progress>({ state: 'checking' });
  let faults = $state.raw<Fault[]>();
  /** The latest run, which stays up while a half-typed line is at fault. */
  let run = $state.raw<Trial>();
  const outdated = $derived('why' in progress || !!faults?.length);

  const rehearsal = new Rehearsal(api.dryRun, (latest) => {
    progress = latest;
    if (latest.state === 'refused') faults = undefined;
    if (latest.state !== 'answered') return;
    faults = latest.answer.faults;
    run = latest.answer.run ?? run;
  });
  onMount(() => rehearsal.revise(drafts.source, false));

  function edit(source: string) {
    drafts.source = source;
    rehearsal.revise(source, true);
  }

  function open(example: Example) {
    drafts.open(example);
    faults = run = undefined;
    rehearsal.revise(drafts.source, false);
  }
</script>

<div class="bench">
  <section class="draft" aria-label="Your draft">
    <Picker chosen={drafts.example} onpick={open} />
    <div class="file">
      {#key drafts.example}
        <Toolbar {drafts} onreplace={(source) => editor?.replace(source)} />
        <Editor
          bind:this={editor}
          initial={drafts.source}
          {faults}
          features={about?.features}
          onchange={edit}
        />
      {/key}
      <Status {progress} {faults} />
      {#if faults?.length}<Faults {faults} onpick={(fault) => editor?.select(fault)} />{/if}
    </div>
    {#if drafts.kept}
      <p class="aside">
        Your draft stays in this browser. It is sent to be checked, and the mind keeps no copy.
      </p>
    {:else}
      <p class="aside fault" role="alert">
        This browser will not keep your draft. Download it before you leave.
      </p>
    {/if}
    {#if about}<Features features={about.features} />{/if}
  </section>

  <section class={['run', { outdated }]} aria-label="Dry run" aria-busy={progress.state === 'checking'}>
    {#if run}
      <header>
        <h2><bdi>{run.agent.name}</bdi> meets {run.ideas.length} thoughts</h2>
        <p class="aside">
          {outdated
            ? 'This is the last version that ran.'
            : 'A dry run on built-in thoughts, in the real sandbox.'}
        </p>
      </header>
      <Results {run} thresholds={thresholds(about)} />
    {:else}
      <p class="empty aside">
        {faults?.length ? 'Mend the faults, and its dry run appears here.' : 'Its dry run appears here.'}
      </p>
    {/if}
  </section>
</div>

<style>
  .bench {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 2rem 3rem;

    @media (width >= 60rem) {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }

  .file {
    margin-bottom: 0.6rem;
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--raised);
  }

  .run {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1.25rem;
  }

  .outdated {
    filter: saturate(0.3);
  }

  .bench .run h2 {
    margin: 0;
  }

  .empty {
    display: grid;
    place-items: center;
    height: 34rem;
    border: 1px dashed var(--line);
    border-radius: 0.75rem;
  }
</style>
