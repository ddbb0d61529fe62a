// Measures the observatory against its targets, and prints a line of JSON for each. Lower is better.

import { setTimeout as sleep } from 'node:timers/promises';
import { LAPTOP, launchChromium, Mind, PHONE } from './harness.js';

/** Lighthouse's mid-range phone on slow 4G. */
const PROFILES = {
  laptop: { device: { viewport: LAPTOP }, slowdown: 1, frameMs: 16.7 },
  phone: {
    device: { viewport: PHONE, deviceScaleFactor: 1.75, isMobile: true, hasTouch: true },
    slowdown: 4,
    frameMs: 33.3,
  },
};
const NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };
const LOADS = 5;
const BUBBLES = 400;
const REGROUPINGS = 8;
/** Bubbles are still travelling this long after a change of scene. */
const TRAVEL_MS = 1200;

const mind = new Mind();
// Without these a frame is never shorter than the screen's, and the figure would say nothing of the room left.
const browser = await launchChromium(['--disable-frame-rate-limit', '--disable-gpu-vsync']);
try {
  await mind.start();
  await mind.furnish();
  const loads = [];
  for (let load = 0; load < LOADS; load++) loads.push(await firstView());
  const median = (figure) => loads.map(figure).sort((a, b) => a - b)[Math.floor(LOADS / 2)];
  report(
    'first-view',
    median(({ painted, open }) => Math.max(painted, open)),
    1500,
    'ms',
  );
  report(
    'first-message',
    median(({ message }) => message),
    5000,
    'ms',
  );
  report(
    'script',
    median(({ kilobytes }) => kilobytes),
    100,
    'KB',
  );
  for (const [name, profile] of Object.entries(PROFILES)) {
    report(`frame-${name}`, await frameTime(profile), profile.frameMs, 'ms');
  }
} finally {
  await browser.close();
  await mind.destroy();
}

function report(name, ours, theirs, unit) {
  console.log(JSON.stringify({ case: name, peer: 'target', ours: +ours.toFixed(1), theirs, unit }));
}

async function open({ device, slowdown }) {
  const page = await browser.newPage(device);
  const protocol = await page.context().newCDPSession(page);
  await protocol.send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  return { page, protocol };
}

/**
 * When, with nothing cached, the field is painted from the state in the page, the stream is open, and its first
 * message has come. That one is late: Chromium's throttle charges for a message at its inflated size.
 */
async function firstView() {
  const { page, protocol } = await open(PROFILES.phone);
  await protocol.send('Network.enable');
  await protocol.send('Network.emulateNetworkConditions', NETWORK);
  await page.addInitScript(() => {
    const moment = (watch) => new Promise((resolve) => watch(() => resolve(performance.now())));
    const { reset } = CanvasRenderingContext2D.prototype;
    window.moments = {
      painted: moment((then) => {
        CanvasRenderingContext2D.prototype.reset = function () {
          reset.call(this);
          setTimeout(then);
        };
      }),
    };
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        for (const kind of ['open', 'message'])
          window.moments[kind] ??= moment((then) => this.addEventListener(kind, then));
      }
    };
  });
  await page.goto(mind.url);
  const figures = await page.evaluate(async () => {
    const { painted, open, message } = window.moments;
    const scripts = performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js'));
    const kilobytes = scripts.reduce((sum, script) => sum + script.encodedBodySize, 0) / 1000;
    return { painted: await painted, open: await open, message: await message, kilobytes };
  });
  await page.close();
  return figures;
}

/** The mean frame while the whole field regroups round a new committee, with the laying out included. */
async function frameTime(profile) {
  const snapshot = await (await fetch(`${mind.url}/api/v1/snapshot`)).json();
  const { page } = await open(profile);
  // No roster may be this large, so the page is given a stream of its own.
  let socket;
  await page.routeWebSocket(/stream/, (opened) => (socket = opened));
  await page.goto(mind.url);
  const show = (turn) =>
    socket.send(JSON.stringify({ type: 'snapshot', number: turn, snapshot: swollen(snapshot, turn) }));
  await page.getByRole('button', { name: 'How to read it' }).click();
  show(0);
  await page
    .locator('[role=option]')
    .nth(BUBBLES - 1)
    .waitFor({ state: 'attached' });
  await sleep(3000);

  let [frames, elapsedMs] = [0, 0];
  for (let turn = 1; turn <= REGROUPINGS; turn++) {
    show(turn);
    const counted = await page.evaluate(async (forMs) => {
      const start = performance.now();
      let frames = 0;
      for (; performance.now() - start < forMs; frames++) await new Promise(requestAnimationFrame);
      return { frames, elapsedMs: performance.now() - start };
    }, TRAVEL_MS);
    frames += counted.frames;
    elapsedMs += counted.elapsedMs;
  }
  await page.close();
  return elapsedMs / frames;
}

/** The snapshot with its scorers copied up to `BUBBLES`, and different instincts and seats at every `turn`. */
function swollen(snapshot, turn) {
  const scorers = snapshot.roster.filter(({ kind }) => kind === 'scorer');
  const roster = Array.from({ length: BUBBLES }, (_, index) => ({
    ...scorers[index % scorers.length],
    id: `agent-${index}`,
  }));
  const thoughts = snapshot.thoughts.map((thought, place) => {
    const score = (index) => Math.round(9 * Math.sin(index * (place + turn + 1.3)) ** 9);
    const scores = Object.fromEntries(roster.map(({ id }, index) => [id, score(index)]));
    const idea = { ...thought, scores, status: 'scored', ended_at: null, debate: null, ballot: null };
    if (place > 0) return idea;
    const seats = roster.slice(turn * 15, turn * 15 + 15).map(({ id }) => id);
    const projections = Object.fromEntries(seats.map((id, index) => [id, index - 7]));
    const open = { open: true, seats, projections, cast: [], votes: [], total: null, dissent: null };
    return { ...idea, status: 'deliberating', ballot: { ...thought.ballot, ...open } };
  });
  return { ...snapshot, now: Date.now(), roster, thoughts };
}
