// The receipts for thoughts sent from this browser, which let their sender read them before anyone else can.

import type { Thought } from './types';

interface Receipt {
  id: string;
  secret: string;
  sentAt: number;
}

const KEY = 'human42.receipts';
const KEPT = 50;
/** Another world at this address reuses the ids, but it will not have received its thought at the same time. */
const SAME_THOUGHT_MS = 60_000;

let receipts = $state.raw(load());

export function keepReceipt(receipt: Receipt) {
  const all = [receipt, ...receipts, ...load()];
  receipts = all
    .filter(({ id }, index) => all.findIndex((other) => other.id === id) === index)
    .slice(0, KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify(receipts));
  } catch {
    // Where storage is forbidden or full, a receipt lasts as long as the page.
  }
}

export const receiptFor = (id: string) => receipts.find((receipt) => receipt.id === id);

export const latestReceipts = (count: number) => receipts.slice(0, count);

export function isMine(thought: Thought): boolean {
  const receipt = receiptFor(thought.id);
  return receipt !== undefined && Math.abs(receipt.sentAt - thought.received_at) < SAME_THOUGHT_MS;
}

function load(): Receipt[] {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? '[]')];
  } catch {
    return [];
  }
}
