import type {
  About,
  Accepted,
  AgentDetail,
  Cause,
  DryRun,
  History,
  Signal,
  Snapshot,
  Thought,
} from './types';

export const api = {
  send: (text: string, name: string) =>
    request<Accepted>('thoughts', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ text, name: name || undefined }),
    }),
  signal: (signal: Signal) =>
    fetch('/api/v1/signals', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(signal),
      keepalive: true,
    }),
  causes: (id: string) => request<Record<string, Cause[]>>(`thoughts/${id}/causes`),
  history: (id: string) => request<History>(`roster/${encodeURIComponent(id)}/history`),
  thought: (id: string, receipt?: string) =>
    request<Thought>(`thoughts/${id}`, { headers: receipt ? { authorization: `Bearer ${receipt}` } : {} }),
  agent: (id: string) => request<AgentDetail>(`roster/${encodeURIComponent(id)}`),
  snapshot: () => request<Snapshot>('snapshot'),
  about: () => request<About>('about'),
  dryRun: (source: string) =>
    request<DryRun>('dry-runs', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ source }),
    }),
};

/** Why a request came to nothing, in words for the visitor. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const TIMEOUT_MS = 20_000;

async function request<T>(path: string, init?: RequestInit): Promise<T> {
  let response, body;
  try {
    response = await fetch(`/api/v1/${path}`, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
    body = await response.json();
  } catch {
    throw new Refusal('unreachable', 'The mind did not answer. Try again in a moment.');
  }
  if (!response.ok) throw new Refusal(body.code, body.message);
  return body;
}
