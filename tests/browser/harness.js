import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import which from 'which';

export const LAPTOP = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 740 };
export const SPAN = { width: 7680, height: 2160 };

/** Every thought is seated, nothing but the tests sends one, none is refused for haste, and no debate pauses. */
const SETTINGS = {
  'seating.affinity': 1,
  'daydream.rest_seconds': 0,
  'intake.session_per_minute': 1000,
  'intake.address_per_minute': 1000,
  'debate.round_pause_seconds': 0,
  'debate.quiet_seconds': 0,
};

const PAST = [
  'Plant a tree for every idea that passes.',
  'Should I learn the cello at fifty?',
  'Quit my job and sail round the world.',
  'Open a bakery that sells only yesterday’s bread.',
];

/** The real binary with scripted models, in a world of its own. */
export class Mind {
  url;
  #data;
  #process;
  #settings;

  constructor(settings) {
    this.#settings = { ...SETTINGS, ...settings };
  }

  /** Starts it. A second start is of the same world at the same address, with any `changes` of setting. */
  async start(changes) {
    assert.ok(process.env.HUMAN42_BIN, 'Set HUMAN42_BIN to the path of the human42 binary.');
    this.#data ??= await mkdtemp(join(tmpdir(), 'human42-browser-'));
    const address = this.url ? new URL(this.url).host : '127.0.0.1:0';
    const options = ['--models', 'scripted', '--seed', '1', '--data', this.#data, '--listen', address];
    const settings = Object.entries({ ...this.#settings, ...changes }).flatMap(([name, value]) => [
      '--set',
      `${name}=${value}`,
    ]);
    this.#process = spawn(process.env.HUMAN42_BIN, ['run', ...options, ...settings]);
    let complaints = '';
    this.#process.stderr.on('data', (chunk) => (complaints += chunk));
    await once(this.#process, 'spawn');
    for await (const line of createInterface(this.#process.stdout)) {
      if (line.startsWith('listening on ')) return void (this.url = line.split(' ').at(-1));
    }
    assert.fail(`human42 ended without listening:\n${complaints}`);
  }

  async stop() {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
  }

  async destroy() {
    await this.stop();
    if (this.#data) await rm(this.#data, { recursive: true });
  }

  /** Runs one of the owner's commands on this world. */
  async command(...words) {
    await promisify(execFile)(process.env.HUMAN42_BIN, [...words, '--data', this.#data]);
  }

  async get(path) {
    return (await fetch(`${this.url}/api/v1/${path}`)).json();
  }

  /** Gives it a past: a few thoughts, each seen to its end. */
  async furnish() {
    for (const text of PAST) {
      const asked = {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ text }),
      };
      const { id } = await (await fetch(`${this.url}/api/v1/thoughts`, asked)).json();
      while ((await this.thought(id)).ended_at === null) await sleep(20);
    }
  }

  async agent(id) {
    return this.get(`roster/${id}`);
  }

  async thought(id) {
    return this.get(`thoughts/${id}`);
  }
}

export async function launchChromium(args = []) {
  const found = ['chromium', 'chromium-browser', 'google-chrome'].map((name) =>
    which.sync(name, { nothrow: true }),
  );
  const executablePath = process.env.CHROMIUM ?? found.find(Boolean);
  assert.ok(executablePath, 'Put Chromium on the PATH, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args });
}

/** Types a thought, presses Enter, and returns its id. */
export async function send(page, text) {
  const answer = page.waitForResponse((response) => response.url().endsWith('/api/v1/thoughts'));
  await page.getByLabel('Your thought', { exact: true }).fill(text);
  await page.keyboard.press('Enter');
  return (await (await answer).json()).id;
}

/** Holds the page to no serious axe-core violation, and to the width of its screen. */
export async function assertAccessible(page) {
  await page.waitForFunction(() =>
    document.getAnimations().every(({ effect }) => effect.getTiming().iterations === Infinity),
  );
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
