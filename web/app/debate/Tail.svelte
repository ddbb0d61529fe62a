<!-- A box that keeps to the end of what grows in it, until its reader scrolls back. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { prefersReducedMotion } from 'svelte/motion';
  import { label } from '../label';

  interface Props {
    name: string;
    following: boolean;
    children: Snippet;
  }
  let { name, following = $bindable(), children }: Props = $props();

  /** How near the end counts as being at it. */
  const SLACK = 24;

  let box: HTMLElement;
  let lastTop = 0;

  function toEnd() {
    // A long way is jumped: to glide it would be a blur.
    const glides = !prefersReducedMotion.current && remaining() < box.clientHeight;
    box.scrollTo({ top: box.scrollHeight, behavior: glides ? 'smooth' : 'instant' });
  }

  const remaining = () => box.scrollHeight - box.clientHeight - box.scrollTop;

  /** The box only ever scrolls itself down, so any move up is the reader's. */
  function onscroll() {
    if (box.scrollTop < lastTop) following = remaining() < 1;
    else if (remaining() < SLACK) following = true;
    lastTop = box.scrollTop;
  }

  function watchGrowth(content: HTMLElement) {
    const observer = new ResizeObserver(() => following && toEnd());
    for (const element of [content, content.parentElement!]) observer.observe(element);
    return () => observer.disconnect();
  }

  function catchUp() {
    following = true;
    box.focus({ preventScroll: true });
    toEnd();
  }
</script>

<div class="tail">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <div class="box" role="region" aria-label={name} tabindex="0" bind:this={box} {onscroll}>
    <div class="content" {@attach watchGrowth}>{@render children()}</div>
  </div>
  {#if !following}<button class="quiet-button" onclick={catchUp}>{label('debate.latest')}</button>{/if}
</div>

<style>
  .tail {
    position: relative;
    border-block: 1px solid var(--line);
  }

  .box {
    height: var(--tail-height);
    overflow-y: auto;
    scrollbar-width: thin;
  }

  .content {
    padding: 0.9rem 0.4rem 0.9rem 0;
  }

  button {
    position: absolute;
    inset: auto 50% 0.6rem auto;
    translate: 50%;
    border-color: var(--edge);
    background: var(--raised);
    box-shadow: 0 0 1rem 0.25rem var(--night);
  }
</style>
