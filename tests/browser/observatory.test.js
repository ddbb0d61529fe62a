import assert from 'node:assert/strict';
import { assertAccessible, LAPTOP, PHONE, send, SPAN } from './harness.js';
import { bubbleOf, check, signed, VERDICT } from './visit.js';

const TREE = 'Plant a tree for every idea that passes.';
const SCREENS = {
  phone: { viewport: PHONE, hasTouch: true },
  laptop: { viewport: LAPTOP },
  // Its layout is what is tested, and a quarter of the density is sixteen times quicker to paint.
  span: { viewport: SPAN, deviceScaleFactor: 0.25 },
};

for (const [screen, device] of Object.entries(SCREENS)) {
  check(
    `a visitor on a ${screen} sends a thought, reads its verdict and asks an agent why`,
    device,
    async (visit) => {
      const { page, mind, article, button, signals } = visit;
      await assertAccessible(page);
      if (screen === 'phone') for (let step = 1; step < 3; step++) await button('Next').click();
      await page.getByText('Colour is a claim').waitFor();
      await button('Got it').click();
      await page.getByText('what would fix it').waitFor();

      const id = await send(page, TREE);
      await page.locator('.heart').getByText(VERDICT).waitFor();
      if (screen === 'phone') await page.getByText('See why').tap();
      const { ballot, explanation, scores } = await mind.thought(id);
      await article.getByText(explanation).waitFor();
      const committee = article.getByRole('region', { name: 'The committee' });
      const reasons = await committee.getByRole('blockquote').allTextContents();
      assert.deepEqual(reasons.sort(), ballot.votes.map(({ rationale }) => rationale).sort());
      const stances = (await committee.locator('.stance').allTextContents()).map((text) => text.trim());
      assert.deepEqual(stances.sort(), ballot.votes.map(({ stance }) => signed(stance)).sort());
      await article
        .getByText(`The ${Object.keys(scores).length - ballot.seats.length} who got no seat`)
        .click();
      await assertAccessible(page);
      if (screen === 'phone') await button('Close').tap();

      const [{ agent, stance }] = ballot.votes;
      const { x, y } = await bubbleOf(page, agent);
      await (screen === 'phone' ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
      const panel = page.getByRole('region', { name: 'Selected agent' });
      await panel.getByText(`Voted ${signed(stance)}, on record.`).waitFor();
      const [cause] = (await mind.get(`thoughts/${id}/causes`))[agent];
      await panel.getByText(cause.feature.replaceAll('_', ' ').replace('.', ': ')).waitFor();
      await panel.getByRole('figure', { name: 'Standing 30' }).waitFor();
      const uncovered = await page.evaluate(([x, y]) => document.elementFromPoint(x, y).tagName, [x, y]);
      assert.equal(uncovered, 'CANVAS');
      await assertAccessible(page);
      assert.deepEqual(
        signals.map(({ kind, agent }) => agent ?? kind),
        ['first_interaction', agent],
      );

      await page.reload();
      if (screen === 'phone') await button('Ideas').tap();
      await page.getByRole('region', { name: 'Your thoughts' }).getByText(explanation).waitFor();
      assert.equal(await page.getByText('Each bubble is an agent').count(), 0);
      if (screen === 'phone') await button('More').tap();
      await page.getByRole('link', { name: 'Map', exact: true }).click();
      await page.waitForURL('/map');
    },
  );
}

check(
  'the keyboard alone sends a thought, opens an agent and shares the verdict',
  { permissions: ['clipboard-read', 'clipboard-write'] },
  async (visit) => {
    const { page, article, button, signals, mind } = visit;
    async function tabTo(target, key = 'Tab') {
      for (let presses = 0; !(await target.evaluate((it) => it === document.activeElement)); presses++) {
        assert.ok(presses < 40, `${target} cannot be reached`);
        await page.keyboard.press(key);
      }
    }
    await tabTo(page.getByRole('link', { name: 'Skip to the thought box' }));
    await page.keyboard.press('Enter');
    await page.keyboard.type(`${TREE}\n`);
    await article.getByText(VERDICT).waitFor();

    await tabTo(page.getByRole('listbox'), 'Shift+Tab');
    await page.keyboard.press('ArrowRight');
    const panel = page.getByRole('region', { name: 'Selected agent' });
    await page
      .getByRole('option', { selected: true, name: `${await panel.locator('h2').textContent()}. Voted` })
      .waitFor();
    await page.keyboard.press('Escape');
    await panel.waitFor({ state: 'detached' });

    await tabTo(button('Share'));
    await page.keyboard.press('Enter');
    await button('Link copied').waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${mind.url}/t/1`);

    const seat = article.getByRole('region', { name: 'The committee' }).getByRole('button').first();
    await tabTo(seat);
    await page.keyboard.press('Enter');
    await panel.locator('h2:focus').waitFor();
    await page.keyboard.press('Escape');
    await seat.and(page.locator(':focus')).waitFor();
    assert.deepEqual(
      signals.map(({ kind }) => kind),
      ['first_interaction', 'shared'],
    );
  },
);

check(
  'a debate is watched as it happens, and a reader keeps their place',
  { settings: { 'debate.round_pause_seconds': 4, 'debate.quiet_seconds': 60 } },
  async ({ page, mind, article }) => {
    const id = await send(page, 'Throw a loud party every night.');
    await article.getByText(/^Resumes in 0:0\d$/).waitFor();
    const transcript = article.getByRole('region', { name: 'Transcript' });
    await transcript.press('Home');
    await page.waitForFunction((box) => box.scrollTop === 0, await transcript.elementHandle());
    await article.getByText(/^Voting opens in/).waitFor();
    assert.equal(await transcript.evaluate((box) => box.scrollTop), 0);
    await article.getByRole('button', { name: 'Latest' }).click();
    await page.waitForFunction(() => {
      const newest = [...document.querySelectorAll('[id^=turn-]')].at(-1);
      const { left, bottom } = newest.getBoundingClientRect();
      return newest.contains(document.elementFromPoint(left + 20, bottom - 4));
    });

    const { turns } = (await mind.thought(id)).debate;
    const said = turns.filter(({ text }) => text !== null).map(({ text }) => `“${text}”`);
    assert.deepEqual(await transcript.getByRole('blockquote').allTextContents(), said);
    await page.locator('#announcer').getByText('Round 2 of the debate').waitFor();
    await assertAccessible(page);
  },
);

check(
  'markup, right-to-left text, emoji and 500 unbroken characters stay text, and stay in their place',
  SCREENS.phone,
  async ({ page, button, article }) => {
    const texts = [
      '</script><img src=x onerror="alert(1)"><marquee>hi',
      'שלום עולם 🌳👩‍👩‍👧 \u202eamen',
      'w'.repeat(500),
    ];
    const name = '<img src=y onerror=alert(3)>';
    const assertContained = async () => {
      assert.equal(await page.locator('img, marquee').count(), 0);
      const spilling = await page
        .locator('.marker, .heart, .rail, .sky section')
        .evaluateAll((boxes) =>
          boxes
            .filter((box) => box.scrollWidth > box.clientWidth + 1)
            .map((box) => `${box.tagName} ${box.className}: ${box.scrollWidth} px`),
        );
      assert.deepEqual(spilling, []);
      await assertAccessible(page);
    };
    await button('How to read it').tap();
    await page.getByLabel('Your thought', { exact: true }).fill('Hello');
    await page.getByLabel('Name (optional)').fill(name);
    for (const text of texts) await send(page, text);
    await page.locator('.marker', { hasText: '<marquee>' }).waitFor();
    const hebrew = page.locator('.marker').getByText('שלום עולם 🌳');
    assert.equal(await hebrew.evaluate((words) => getComputedStyle(words).direction), 'rtl');
    await assertContained();

    await page.getByText('See why').tap();
    for (const words of [texts[2], name]) await article.getByText(words, { exact: true }).waitFor();
    await assertContained();
    await button('Close').tap();
    await button('Text view').tap();
    await button(`“${texts[0]}”`).waitFor();
    await assertContained();
  },
);

check(
  'a sender is told why a thought was refused, held or dropped, and nobody else sees its words',
  { expected: /status of 4\d\d/ },
  async ({ page, mind }) => {
    await send(page, 'x'.repeat(1001));
    await page
      .getByRole('alert')
      .getByText(/at most 1,?000 characters/)
      .waitFor();
    assert.equal(await page.getByLabel('Your thought', { exact: true }).inputValue(), 'x'.repeat(1001));

    for (const [cue, status] of Object.entries({ hold: 'Held for review', drop: 'Not accepted' })) {
      const id = await send(page, `Paint the journal purple. [[${cue}]]`);
      const entry = page.getByRole('region', { name: 'Your thoughts' }).getByRole('button', { name: status });
      await entry.waitFor();
      await entry.getByText((await mind.thought(id)).explanation).waitFor();
    }
    await page.getByRole('button', { name: 'purple. [[hold]] Held' }).waitFor();
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.locator('footer .open').waitFor();
    assert.doesNotMatch(await page.content(), /purple/);
  },
);

check(
  'the page says when the mind is gone, and comes back with it',
  { expected: /WebSocket|net::ERR/ },
  async ({ page, mind, article }) => {
    await mind.stop();
    const notice = page.getByText('The mind is out of reach');
    await notice.waitFor();
    await mind.start();
    await notice.waitFor({ state: 'detached' });
    await send(page, TREE);
    await article.getByRole('region', { name: 'The committee' }).waitFor();
  },
);

check(
  'a crowded mind says so, and can still be watched',
  { settings: { 'stream.connections': 0 }, expected: /WebSocket/ },
  async ({ page, article }) => {
    await page.getByRole('status').getByText('More people are watching').waitFor();
    await send(page, TREE);
    await article.getByRole('region', { name: 'The committee' }).waitFor();
    await assertAccessible(page);
  },
);

check('a sender sees their place in line', {}, async ({ page, mind, article }) => {
  let waiting;
  for (let sent = 1; waiting === undefined; sent++) {
    assert.ok(sent <= 40, 'Nothing ever had to wait.');
    const id = await send(page, `Throw ${sent} loud parties every night. [[hang]]`);
    if ((await mind.thought(id)).ahead !== null && (await mind.get('snapshot')).mind.waiting > 1)
      waiting = id;
  }
  const { ahead } = await mind.thought(waiting);
  const place = ahead === 0 ? 'It is next in line.' : `with ${ahead} ahead of it`;
  await article.getByText(place).waitFor();
  await page
    .getByRole('region', { name: 'Your thoughts' })
    .getByRole('button')
    .first()
    .getByText(place)
    .waitFor();
});

check(
  'the band counts down to the next daydream, in the world’s own words',
  {
    settings: { 'daydream.rest_seconds': 300 },
    prepare: (mind) => mind.command('label', 'set', 'band.countdown', 'Musing in {time}'),
  },
  async ({ page }) => {
    await page
      .getByRole('contentinfo')
      .getByText(/^Musing in 4:5\d$/)
      .waitFor();
  },
);
