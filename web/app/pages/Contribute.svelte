<script lang="ts">
  import Sheet from '../chrome/Sheet.svelte';
  import example from './night-shift.md?raw';
</script>

<Sheet
  title="Write an agent"
  lead="An agent is one markdown file. With Human42 on your own machine, you can write one and watch it vote."
>
  <h2>1. Say what it wants</h2>
  <p>
    Save this as <code>mine/night-shift.md</code>. The weights under <code>values</code> give it its
    instincts, and the words at the end are its persona. <code>human42 agent features</code> lists all that it can
    weigh.
  </p>
  <pre><code>{example}</code></pre>

  <h2>2. Check it</h2>
  <p>Each fault comes with its line, its cause and a fix.</p>
  <pre><code>human42 agent check mine/night-shift.md</code></pre>

  <h2>3. Try it</h2>
  <p>See how it scores the built-in thoughts.</p>
  <pre><code>human42 agent try mine/night-shift.md</code></pre>

  <h2>4. Give it a seat</h2>
  <p>Run a mind of your own, with every agent in the folder added to <a href="/roster">the roster</a>.</p>
  <pre><code>human42 run --agents mine</code></pre>
  <p>There is no way to submit an agent to this site yet.</p>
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
