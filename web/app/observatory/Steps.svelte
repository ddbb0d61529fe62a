<!-- How a thought is decided, in three steps. -->
<script lang="ts"></script>

<ol>
  <li>
    <strong>Everyone reacts.</strong>
    Each bubble is an agent with wants of its own. It scores your thought by instinct, −10&nbsp;to&nbsp;+10.
  </li>
  <li>
    <strong>A committee argues.</strong>
    Those who care most, for or against, take a seat and try to talk each other round. Then each casts a sealed
    vote.
  </li>
  <li>
    <strong>The seals break.</strong>
    Every vote and its reason appear at once. An idea that passes joins the backlog.
  </li>
</ol>

<style>
  ol {
    display: grid;
    gap: 1rem;
    counter-reset: step;
  }

  li {
    position: relative;
    padding-left: 2rem;
    color: var(--mist);
    counter-increment: step;

    &::before {
      content: counter(step);
      position: absolute;
      left: 0;
      color: var(--gold);
      font: 400 1.5rem/1.15 var(--serif);
    }
  }

  strong {
    display: block;
    color: var(--paper);
    font-weight: 600;
  }
</style>
