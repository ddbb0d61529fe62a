<script lang="ts">
  import { api, type Refusal } from '../api/client';
  import { live } from '../api/live.svelte';
  import { keepReceipt } from '../api/receipts.svelte';
  import { seed } from '../api/seed';
  import { label } from '../label';

  let { onsent }: { onsent: (id: string) => void } = $props();

  const MAX_NAME_CHARACTERS = 40;

  let text = $state('');
  let name = $state('');
  let fault = $state('');
  let sending = $state(false);

  // The server counts characters, not UTF-16 units.
  const length = $derived([...text.trim()].length);
  const limit = $derived(live.mind?.max_characters);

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

<form class={{ writing: text || fault }} onsubmit={send}>
  <div class="box">
    <p class="fault" role="alert">{fault}</p>
    <textarea
      bind:value={text}
      {onkeydown}
      oninput={() => (fault = '')}
      rows="1"
      dir="auto"
      enterkeyhint="send"
      id="thought-box"
      placeholder={label('box.placeholder')}
      aria-label={label('box.label')}
      aria-describedby="intake-notice"></textarea>
    <input
      bind:value={name}
      maxlength={MAX_NAME_CHARACTERS}
      dir="auto"
      autocomplete="nickname"
      placeholder={label('box.name')}
      aria-label={label('box.name')}
    />
    <span class="count aside">
      {#if limit && length > 0}<span class={{ fault: length > limit }}>{length} / {limit}</span>{/if}
    </span>
    <p class="notice" id="intake-notice">{seed.copy?.intake_notice}</p>
    <button aria-disabled={sending}>{label('box.send')}</button>
  </div>
  <p class="invitation">{seed.copy?.invitation}</p>
</form>

<style>
  /* The box grows upward over the field, which would otherwise be laid out afresh at every new line. */
  form {
    display: grid;
    grid-template: 3.5rem auto / minmax(0, 1fr);
    max-width: 44rem;
    margin-inline: auto;
  }

  .box {
    display: grid;
    grid-template:
      'fault fault fault' auto
      'notice notice notice' auto
      'name count count' auto
      'text text send' auto / 1fr auto auto;
    align-self: end;
    align-items: center;
    column-gap: 0.75rem;
    padding: 0.3rem 0.3rem 0.3rem 1.1rem;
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
    min-height: 2.75rem;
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
    padding-right: 0.8rem;
  }

  button {
    grid-area: send;
    align-self: end;
    min-height: 2.75rem;
    padding-inline: 1.2rem;
    border: 1px solid transparent;
    border-radius: 0.85rem;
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
      margin-top: 0.4rem;
    }
  }

  .notice,
  .invitation {
    color: var(--mist);
    font-size: 0.75rem;
    line-height: 1.35;
  }

  .notice {
    grid-area: notice;
    padding: 0.5rem 0.8rem 0 0;
  }

  .invitation {
    margin-top: 0.4rem;
    text-align: center;
  }

  form:not(.writing, :has(input:focus)) :is(.notice, input, .count) {
    display: none;
  }
</style>
