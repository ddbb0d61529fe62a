<script lang="ts">
  import { api, type Refusal } from '../api/client';
  import { live } from '../api/live.svelte';
  import { keepReceipt } from '../api/receipts.svelte';

  let { onsent }: { onsent: (id: string) => void } = $props();

  const MAX_NAME_CHARACTERS = 40;

  let text = $state('');
  let name = $state('');
  let fault = $state('');
  let sending = $state(false);
  let notice = $state('');

  // The server counts characters, not UTF-16 units.
  const length = $derived([...text.trim()].length);
  const limit = $derived(live.mind?.max_characters);

  $effect(() => {
    // If this fails, the link is failing too, and its return asks again.
    if (live.link === 'open' && !notice)
      api.about().then(
        (about) => (notice = about.intake_notice),
        () => {},
      );
  });

  async function send(event: Event) {
    event.preventDefault();
    if (sending) return;
    [sending, fault] = [true, ''];
    const sent = text;
    try {
      const { id, receipt } = await api.send(sent, name);
      keepReceipt({ id, secret: receipt, sentAt: live.now });
      if (text === sent) text = '';
      // An on-screen keyboard would cover the very thing that there now is to watch.
      if (matchMedia('(pointer: coarse)').matches) (document.activeElement as HTMLElement | null)?.blur();
      onsent(id);
    } catch (error) {
      fault = (error as Refusal).message;
    }
    sending = false;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) send(event);
  }
</script>

<form onsubmit={send}>
  <div class="box">
    <p class="fault" role="alert">{fault}</p>
    <textarea
      bind:value={text}
      {onkeydown}
      oninput={() => (fault = '')}
      rows="1"
      dir="auto"
      enterkeyhint="send"
      placeholder="An idea or a question…"
      aria-label="Your thought"
      aria-describedby="intake-notice"></textarea>
    <input
      bind:value={name}
      maxlength={MAX_NAME_CHARACTERS}
      dir="auto"
      autocomplete="nickname"
      placeholder="Name (optional)"
      aria-label="Name (optional)"
    />
    <span class="count aside">
      {#if limit && length > 0}<span class={{ fault: length > limit }}>{length} / {limit}</span>{/if}
    </span>
    <button aria-disabled={sending}>Send</button>
  </div>

  <p class="notice" id="intake-notice">{notice}</p>
</form>

<style>
  form {
    max-width: 44rem;
    margin-inline: auto;
  }

  .box {
    display: grid;
    grid-template:
      'fault fault fault' auto
      'text text send' auto
      'name count send' auto / 1fr auto auto;
    align-items: center;
    column-gap: 0.75rem;
    padding: 0.6rem 0.75rem 0.45rem 1.1rem;
    border: 1px solid var(--edge);
    border-radius: 1.125rem;
    background: var(--raised);
    transition:
      border-color 0.2s,
      box-shadow 0.2s;

    &:has(textarea:focus) {
      border-color: var(--gold);
      box-shadow:
        0 0 0 1px var(--gold),
        0 0 2.5rem #f5d7841a;
    }
  }

  textarea {
    grid-area: text;
    width: 100%;
    max-height: 5.4em;
    outline-color: transparent;
    font: 400 clamp(1.125rem, 4vw, 1.3125rem) / 1.35 var(--serif);
    resize: none;
    field-sizing: content;
  }

  input {
    grid-area: name;
    width: 100%;
    max-width: 16rem;
    padding-block: 0.2rem;
    border-radius: 0.2rem;
    font-size: var(--small);

    /* Phones zoom in on any smaller field. */
    @media (pointer: coarse) {
      font-size: 1rem;

      &::placeholder {
        font-size: var(--small);
      }
    }
  }

  ::placeholder {
    color: var(--mist);
  }

  .count {
    grid-area: count;
  }

  button {
    grid-area: send;
    padding: 0.65rem 1.2rem;
    border: 1px solid transparent;
    border-radius: 0.75rem;
    background: var(--gold);
    color: var(--night);
    font-weight: 600;

    &:hover,
    &[aria-disabled='true'] {
      background: var(--paper);
    }
  }

  p.fault {
    grid-area: fault;
    font-size: 0.875rem;

    &:not(:empty) {
      margin-bottom: 0.4rem;
    }
  }

  .notice {
    min-height: 2.8em;
    margin-top: 0.5rem;
    color: var(--mist);
    font-size: 0.75rem;
    line-height: 1.4;
    text-align: center;
    text-wrap: balance;
  }
</style>
