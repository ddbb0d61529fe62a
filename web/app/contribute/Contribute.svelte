<script lang="ts">
  import Sheet from '../chrome/Sheet.svelte';
  import Contract from './Contract.svelte';
  import Example from './Example.svelte';
</script>

<Sheet
  title="Write an agent"
  lead="An agent is one markdown file, with code of its own if you like. Run it yourself, and watch it vote."
>
  <h2>1. Start one</h2>
  <p>
    The language is <code>markdown</code>, <code>rust</code>, <code>python</code>, <code>js</code> or
    <code>c</code>. Markdown needs no toolchain. In <code>agent.md</code>, the weights under
    <code>values</code> give it its instincts, and the words at the end are its persona.
    <code>human42 agent features</code> lists all that it can weigh.
  </p>
  <pre><code>human42 agent new mine/early-bird --lang markdown</code></pre>

  <h2>2. Build it</h2>
  <p>Code is compiled to a WebAssembly component and checked. In markdown, skip this step.</p>
  <pre><code>human42 agent build mine/early-bird</code></pre>

  <h2>3. Try it as you write</h2>
  <p>See how it scores the built-in thoughts, again at every save.</p>
  <pre><code>human42 agent try mine/early-bird --watch</code></pre>

  <h2>4. Test it</h2>
  <p>Hold it to what you expect in <code>cases.toml</code>, to the contract and to its budget.</p>
  <pre><code>human42 agent test mine/early-bird</code></pre>
  <p>Then look for readings that break it. They are shrunk to the plainest that do.</p>
  <pre><code>human42 agent probe mine/early-bird</code></pre>

  <h2>5. Give it a seat</h2>
  <p>
    Run a mind of your own, with every agent in the folder added to <a href="/roster">the roster</a>. Each
    save is reloaded while it runs.
  </p>
  <pre><code>human42 run --agents mine</code></pre>
  <p>There is no way to submit an agent to this site yet.</p>

  <h2>Three worked examples</h2>
  <p>Each is complete. Save it in <code>mine</code> under the name shown, with its cases beside it.</p>
  <pre><code>human42 agent test mine/night-shift.md</code></pre>
  <Example id="night-shift" title="A habit">
    It favours what can be undone, wakes when much is at stake, and thinks harder when its instinct is weak.
  </Example>
  <Example id="smoke-alarm" title="A region">
    It neither scores nor votes. When its trigger fires, it stirs Fear and Guardian, and quiets Daredevil.
  </Example>
  <Example id="tinkerer" title="A daydreamer">
    It has ideas when nobody else does, and watches for a topic of its own, taught by two sentences.
  </Example>

  <h2>The contract</h2>
  <p>All that an agent’s code may export and import, in any language, is in one WIT file.</p>
  <Contract />
</Sheet>

<style>
  pre {
    margin-bottom: 1.5rem;
    padding: 0.9rem 1.1rem;
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--raised);
    white-space: pre-wrap;
  }
</style>
