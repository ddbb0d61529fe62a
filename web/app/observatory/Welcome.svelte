<script lang="ts">
  import { label } from '../label';
</script>

<section>
  <h2>{label('welcome.title')}</h2>
  <p>{label('welcome.body')}</p>
  <a class="aside" href="/about">{label('welcome.more')}</a>
</section>

<style>
  section {
    max-width: 30rem;
  }

  h2 {
    margin-top: 0.75rem;
    font: 380 1.75rem/1.12 var(--serif);
    letter-spacing: -0.015em;
  }

  p {
    margin-block: 0.9rem 0.6rem;
    color: var(--soft);
  }
</style>
