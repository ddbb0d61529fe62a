// A thought's page is whole without this. It adds sharing, and keeps the page current until the thought ends.

import { api } from '../api/client';
import { morph } from './morph';

const DELIBERATING_MS = 1500;
const WAITING_MS = 4000;

const article = document.querySelector<HTMLElement>('#thought')!;

offerSharing(article.querySelector('#share')!);
showOwnWords(article.querySelector('#own'));
keepCurrent();

function offerSharing(offer: HTMLElement) {
  const note = offer.querySelector('output')!;
  const { href: url } = document.querySelector<HTMLLinkElement>('link[rel=canonical]')!;
  offer.hidden = false;
  offer.querySelector('button')!.onclick = async () => {
    try {
      if (navigator.share) {
        await navigator.share({ title: document.title, url });
      } else {
        await navigator.clipboard.writeText(url);
        note.value = note.dataset.copied!;
      }
    } catch (error) {
      // Where the browser will neither share nor copy, the link is shown to be copied by hand.
      if ((error as Error).name !== 'AbortError') note.value = url;
      return;
    }
    api.signal({ kind: 'shared' });
  };
}

/** The server withholds words that moderation has not passed, but their sender holds a receipt for them. */
async function showOwnWords(figure: HTMLElement | null) {
  if (!figure) return;
  const id = article.dataset.id!;
  const receipt = (await import('../api/receipts.svelte')).receiptFor(id);
  const thought = receipt && (await api.thought(id, receipt.secret).catch(() => undefined));
  if (!thought?.text) return;
  figure.querySelector('blockquote')!.textContent = thought.text;
  figure.hidden = false;
}

async function keepCurrent() {
  while (article.dataset.live) {
    const waitMs = article.dataset.live === 'deliberating' ? DELIBERATING_MS : WAITING_MS;
    await new Promise((resume) => setTimeout(resume, waitMs));
    // A failure leaves the page as it was, and the next turn tries again.
    if (!document.hidden) await refresh().catch(() => {});
  }
}

async function refresh() {
  const response = await fetch(`${location.pathname}?refresh`, { signal: AbortSignal.timeout(20_000) });
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const latest = page.querySelector('#thought');
  if (!latest) return;
  // The parser runs no script, so it takes what is meant for readers without one for part of the page.
  latest.querySelector('noscript')?.remove();
  document.title = page.title;
  morph(article, latest);
}
