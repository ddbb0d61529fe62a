import { api } from '../api/client';
import { follow } from '../api/follow.svelte';
import { live } from '../api/live.svelte';
import { isMine, latestReceipts } from '../api/receipts.svelte';
import { moveSpotlight, type Spotlight } from './spotlight';

/** How long the light waits for someone who is reading. */
const LINGER_MS = 20_000;

/** Moves the spotlight as the mind and the visitor call for, and keeps up with the thought that it is on. */
export function operateSpotlight() {
  let light = $state.raw<Spotlight>();
  let lingerUntil = 0;
  const followed = follow(() => light?.id);

  /** Puts the light on the visitor's choice, or out. */
  function shine(id: string | undefined) {
    light = { id, chosen: id !== undefined, since: live.now };
  }

  /** A visitor who comes back finds their last thought again, unless it has ended or is another world's. */
  async function resume() {
    const [receipt] = latestReceipts(1);
    const last = receipt && (await api.thought(receipt.id).catch(() => undefined));
    if (last?.ended_at === null && isMine(last) && !light?.chosen) shine(last.id);
  }
  resume();

  $effect(() => {
    if (!live.mind) return;
    if (!light || (light.id && followed.refusal?.code === 'not_found')) return shine(undefined);
    const moved = moveSpotlight(light, followed.thought, live.thoughts, live.now);
    if (light.id === undefined || live.now > lingerUntil) light = moved;
  });

  return {
    shine,
    linger: () => (lingerUntil = live.now + LINGER_MS),
    get id() {
      return light?.id;
    },
    get chosen() {
      return light?.chosen ?? false;
    },
    get thought() {
      return followed.thought;
    },
  };
}
