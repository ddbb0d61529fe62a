import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { assertAccessible, LAPTOP, launchChromium, Mind, PHONE } from './harness.js';

const repository = (path) => readFile(new URL(`../../${path}`, import.meta.url), 'utf8');
const HABIT = await repository('examples/markdown/night-shift.md');

const mind = new Mind({ 'seating.affinity': 3 });
let browser;
before(async () => ([browser] = await Promise.all([launchChromium(), mind.start()])));
after(() => Promise.all([browser?.close(), mind.destroy()]));

/** Runs `journey` once the first example has run. A breach of the content security policy is an error too. */
function check(rule, { viewport = LAPTOP, expected = /status of 503/ }, journey) {
  test(rule, async (context) => {
    const session = await browser.newContext({ viewport, baseURL: mind.url });
    context.after(() => session.close());
    const errors = [];
    session.on('weberror', (event) => errors.push(event.error().message));
    session.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

    const page = await session.newPage();
    await page.goto('/contribute');
    const editor = page.getByRole('textbox', { name: 'The agent file' });
    const run = page.getByRole('region', { name: 'Dry run' });
    await run.getByRole('heading', { name: 'Night Shift meets' }).waitFor();
    async function write(source) {
      await editor.press('ControlOrMeta+a');
      await page.keyboard.insertText(source);
    }
    await journey({ page, editor, run, write });
    assert.deepEqual(
      errors.filter((error) => !expected.test(error)),
      [],
    );
  });
}

const dryRun = (source) =>
  fetch(`${mind.url}/api/v1/dry-runs`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ source }),
  });

for (const [screen, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  check(`a fault is marked, listed and mended on a ${screen}`, { viewport }, async ({ page, run, write }) => {
    await assertAccessible(page);
    await write(HABIT.replace('reversibility', 'reversability').replace('Night Shift', '🦉 Owl'));
    const fault = page.getByRole('list', { name: 'Faults' }).getByRole('button');
    assert.match(await fault.textContent(), /Line 8.*unknown feature reversability.*did you mean/s);
    await page.getByRole('status').getByText('1 fault').waitFor();
    const mark = page.locator('.cm-lintRange');
    assert.equal(await mark.textContent(), 'reversability');
    assert.equal(await mark.evaluate((span) => getComputedStyle(span).textDecorationStyle), 'wavy');
    await run.getByText('the last version that ran').waitFor();
    await assertAccessible(page);

    await fault.click();
    await page.keyboard.insertText('effort');
    await run.getByRole('heading', { name: '🦉 Owl meets' }).waitFor();
    assert.equal((await mark.count()) + (await fault.count()), 0);
  });
}

check('the plots say what the server found', {}, async ({ run }) => {
  const { ideas, nearest } = (await (await dryRun(HABIT)).json()).run;
  const count = (rule) => ideas.filter(rule).length;
  await run.getByText(`${count(({ fired }) => fired)} set off its trigger`).waitFor();
  await run.getByText(`${count(({ score }) => Math.abs(score) >= 3)} score 3 or more from nought`).waitFor();
  await run.getByRole('img', { name: ` ${count(({ score }) => score === 1)} at +1` }).waitFor();

  const scores = ideas.map(({ score }) => score);
  for (const [name, end] of [
    ['Loves most', Math.max(...scores)],
    ['Hates most', Math.min(...scores)],
  ]) {
    const first = await run.getByRole('list', { name }).getByRole('paragraph').first().textContent();
    assert.equal(ideas.find(({ text }) => text === first).score, end);
  }
  await run.getByRole('link', { name: (await mind.agent(nearest.agent)).name }).waitFor();
  const pairs = new Set(scores.map((score, index) => `${score} ${nearest.scores[index]}`));
  assert.equal(await run.getByRole('img', { name: 'scatter' }).locator('circle').count(), pairs.size);
});

check('a copy of an agent is redundant, and a taste of its own is not', {}, async ({ run, write }) => {
  await write((await repository('agents/thrift.md')).replace('id: thrift', 'id: twin'));
  await run.getByText('Redundant. Their scores correlate 1.00').waitFor();
  await run.getByRole('link', { name: 'Thrift' }).waitFor();
  await write(HABIT.replace(/values:.*(?=trigger)/s, 'values:\n  is_question: -6\n  length: 9\n'));
  await run.getByText('A voice of its own').waitFor();
});

check('each example keeps its own draft, through a reload', {}, async ({ page, editor, run, write }) => {
  await write(HABIT.replace('Night Shift', 'Day Shift'));
  await page.getByRole('button', { name: 'A region' }).click();
  await page.reload();
  await run.getByRole('list', { name: 'Wakes for' }).waitFor();
  await assertAccessible(page);
  await page.getByRole('button', { name: 'A daydreamer' }).click();
  await run.getByRole('heading', { name: 'Tinkerer meets' }).waitFor();

  await page.getByRole('button', { name: 'A habit' }).click();
  await run.getByRole('heading', { name: 'Day Shift meets' }).waitFor();
  await page.getByRole('button', { name: 'Reset' }).click();
  await editor.getByText('Night Shift').waitFor();
  await page.getByRole('button', { name: 'Undo reset' }).click();
  await editor.getByText('Day Shift').waitFor();
});

check('the downloaded draft runs under the command that the page gives', {}, async ({ page, write }) => {
  const source = HABIT.replace('night-shift', 'mine');
  await write(source);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  assert.equal(await readFile(await download.path(), 'utf8'), source);

  const cwd = await mkdtemp(join(tmpdir(), 'human42-draft-'));
  try {
    await download.saveAs(join(cwd, download.suggestedFilename()));
    const command = await page.getByText('human42 agent try').textContent();
    const words = command.replace(' --watch', '').split(' ').slice(1);
    const { stdout } = await promisify(execFile)(resolve(process.env.HUMAN42_BIN), words, { cwd });
    await page.getByText(`${/fired on (\d+)/.exec(stdout)[1]} set off its trigger`).waitFor();
  } finally {
    await rm(cwd, { recursive: true });
  }
});

check('the keyboard completes a feature, and Tab leaves the editor', {}, async ({ page, editor }) => {
  await editor.getByText('urgency').click();
  await page.keyboard.press('End');
  await page.keyboard.type('\ntime_h');
  await page.getByRole('option', { name: 'It looks far ahead' }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  await editor.getByText('time_horizon').waitFor();

  await page.keyboard.press('Shift+Tab');
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Download');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  assert.equal(await editor.evaluate((element) => element.matches(':focus')), false);
});

check(
  'markup and unbroken text stay text, inside a phone',
  { viewport: PHONE },
  async ({ page, run, write }) => {
    const name = `<img src=x>${'W'.repeat(50)}`;
    await write(`${HABIT.replace('Night Shift', name)}שלום ${'x'.repeat(500)}`);
    await run.getByRole('heading', { name }).waitFor();
    await page.getByText('features that it can weigh').click();
    await page.getByText('The example’s cases').click();
    await page.getByText('Read the contract').click();
    await page.getByText('package human42:agent@').waitFor();
    await assertAccessible(page);
  },
);

check(
  'a file that is empty or too long is told so',
  { expected: /status of (400|413|503)/ },
  async ({ page, editor, run, write }) => {
    await write(HABIT + 'And so on.\n'.repeat(7000));
    await page.getByRole('status').getByText('over the limit').waitFor();
    await run.getByText('the last version that ran').waitFor();
    await editor.press('ControlOrMeta+a');
    await editor.press('Backspace');
    await page.getByRole('list', { name: 'Faults' }).getByText('Line 1').waitFor();
    await assertAccessible(page);
  },
);

check(
  'a draft written while the mind is away is checked when it is back',
  { expected: /net::ERR|WebSocket|status of 503/ },
  async ({ page, run, write }) => {
    await mind.stop();
    await write(HABIT.replace('Night Shift', 'Patience'));
    await page.getByRole('status').getByText('out of reach. Keep writing').waitFor();
    await mind.start();
    await run.getByRole('heading', { name: 'Patience meets' }).waitFor();
  },
);

check(
  'past the rate limit the page waits, and catches up',
  { expected: /429|503/ },
  async ({ page, run, write }) => {
    const notice = page.getByRole('status').getByText('many checks in one minute');
    for (let sent = 0; sent < 60; sent++) await dryRun('');
    await write(HABIT.replace('Night Shift', 'Haste'));
    // The allowance comes back by the second, so it is spent again until the page has met the limit.
    for (let sent = 0; !(await notice.isVisible()); sent++) {
      assert.ok(sent < 5000, 'The page never met the limit.');
      await dryRun('');
      if (await page.getByText('Checking…').isHidden()) await page.keyboard.type('.');
    }
    await assertAccessible(page);
    await run.getByRole('heading', { name: 'Haste' }).waitFor();
  },
);
