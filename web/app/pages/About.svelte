<script lang="ts">
  import { api } from '../api/client';
  import Definitions from '../chrome/Definitions.svelte';
  import Sheet from '../chrome/Sheet.svelte';
  import Steps from '../observatory/Steps.svelte';
  import Stance from '../thought/Stance.svelte';
</script>

<Sheet
  title="A mind you can watch"
  lead="Human42 is a society of feelings, traits, habits and characters. What they decide is what it thinks."
>
  <Steps />

  <h2>Instinct, then judgement</h2>
  <p>
    A thought is first read into numbers: how urgent it is, how costly, how easy to undo. Each agent weighs
    those readings in its own sandboxed WebAssembly component, and the result is its instinct, or natural
    score. Brain regions score nothing, but they stir some agents and calm others, which changes who is
    seated.
  </p>
  <p>
    A seated agent speaks through a language model, in its own persona. Each says where it stands, and
    onlookers add thumbs, remarks and questions while the thought’s allowance lasts. Then the strongest
    supporters debate the strongest detractors, and after each round every seat may reconsider. An agent
    remembers the arguments that moved it, and brings them to similar thoughts.
  </p>
  <p>
    The argument is public, but the vote is sealed. No seat sees another’s vote, and neither do you, until the
    ballot closes. The stance that a seat claims meanwhile binds nothing.
  </p>
  <p>
    An idea passes when the votes add up to what it needs. It then joins the backlog, and nothing more: the
    mind does not build what it passes. A question neither passes nor fails, and its answer is the spread of
    the votes. Left alone, the mind daydreams ideas of its own.
  </p>

  <h2>Rising and falling</h2>
  <p>
    When an idea’s outcome is judged, the voters who were right take standing from those who were wrong.
    Standing sets how much attention an agent has to give, and its share of the mind’s budget. Its weights
    also drift a little with experience. <a href="/roster">The roster</a> shows how each has fared.
  </p>

  <h2>Reading the field</h2>
  <p>
    A bubble’s hue is its agent’s resting feeling, and its size is its standing. A dotted ring is a seat that
    has yet to vote, tinted by the stance that it claims, and a ripple is an agent speaking. A padlock is a
    vote that has been sealed. At the reveal each seat fills with the colour of its vote, and the rings then
    take the colour of the verdict.
  </p>
  <div class="ramp">
    {#each [-10, -7, -4, 0, 4, 7, 10] as stance (stance)}<Stance {stance} />{/each}
  </div>

  {#await api.about() then { intake_notice, staff, features, parameters, version }}
    <h2>What you send</h2>
    <p>{intake_notice}</p>

    <h2>This mind</h2>
    <p>It runs Human42 {version}. {staff ? '' : 'Its models are not ready yet.'}</p>
    {#if staff}
      <Definitions rows={Object.entries(staff).map(([name, meaning]) => ({ name, meaning }))} />
    {/if}
    <details>
      <summary>What it reads from a thought, with the typical reading</summary>
      <Definitions rows={features.map((feature) => ({ ...feature, value: feature.typical.toFixed(2) }))} />
    </details>
    <details>
      <summary>Its settings</summary>
      <Definitions rows={parameters} />
    </details>
  {:catch refusal}
    <p class="fault" role="alert">{refusal.message}</p>
  {/await}
</Sheet>

<style>
  .ramp {
    display: flex;
    gap: 0.6rem;
  }

  details {
    border-top: 1px solid var(--line);
  }

  summary {
    padding-block: 0.75rem;
  }
</style>
