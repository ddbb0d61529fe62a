<!-- From a downloaded draft to a seat in a mind of one's own. -->
<script lang="ts">
  import Commands from './Commands.svelte';
  import type { Drafts } from './drafts.svelte';
  import Listing from './Listing.svelte';

  let { drafts }: { drafts: Drafts } = $props();

  const file = $derived(drafts.fileName);
  const cases = $derived(file.replace(/md$/, 'cases.toml'));
</script>

<h2>Take it home</h2>
<p>There is no way to submit an agent to this site. Download your draft, and run it in a mind of your own.</p>

<ol>
  <li>
    <h3>Install the command</h3>
    <p>In a checkout of Human42, with Rust and Node.js.</p>
    <Commands lines={['cargo install --locked --path host/cli']} />
  </li>
  <li>
    <h3>Try it as you write</h3>
    <p>The same dry run at every save, with the reasons for each score.</p>
    <Commands lines={[`human42 agent try ${file} --watch`]} />
  </li>
  <li>
    <h3>Test it</h3>
    <p>Hold it to the cases beside it, then look for readings that break it.</p>
    <Commands lines={[`human42 agent test ${file}`, `human42 agent probe ${file}`]} />
    <details>
      <summary class="aside">The example’s cases</summary>
      <Listing name={cases} text={drafts.example.cases} />
    </details>
  </li>
  <li>
    <h3>Give it a seat</h3>
    <p>It joins <a href="/roster">the roster</a> in a trial world, which reloads every save.</p>
    <Commands lines={[`human42 run --agents ${file}`]} />
  </li>
</ol>

<h2>Or write it in code</h2>
<p>
  Code says what a weighted sum cannot. The language is <code>rust</code>, <code>python</code>,
  <code>js</code> or <code>c</code>, and it is compiled to a WebAssembly component. In the checkout,
  <code>docs/tutorial.md</code> goes through each, and <code>docs/agent-file.md</code> has every key of the file.
</p>
<Commands lines={['human42 agent new early-bird --lang python', 'human42 agent build early-bird']} />

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr));
    gap: 1.5rem 3rem;
    margin-top: 1.5rem;
  }

  li {
    counter-increment: step;
  }

  h3 {
    font-size: 1rem;
    font-weight: 600;

    &::before {
      margin-right: 0.5rem;
      color: var(--gold);
      content: counter(step);
    }
  }

  p {
    max-width: 46rem;
    color: var(--soft);
  }
</style>
