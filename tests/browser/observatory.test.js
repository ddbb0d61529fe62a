import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { assertAccessible, LAPTOP, launchChromium, Mind, PHONE, send } from './harness.js';

const VERDICT = /^(Passed|Voted down)$/;
/** A thought whose committee is so divided that its debate takes two rounds. */
const DIVISIVE = 'Throw a loud party every night.';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser?.close());

/** Runs `journey` from the observatory of a new world. Only the `expected` errors may reach the console. */
function check(rule, { viewport = LAPTOP, expected, settings, ...options }, journey) {
  test(rule, async (context) => {
    const mind = new Mind(settings);
    context.after(() => mind.destroy());
    await mind.start();
    const session = await browser.newContext({ viewport, baseURL: mind.url, ...options });
    context.after(() => session.close());
    const errors = [];
    session.on('weberror', (event) => errors.push(event.error().message));
    session.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

    const page = await session.newPage();
    await page.goto('/');
    await page.getByRole('listbox', { name: 'Agents' }).waitFor();
    await journey({ page, mind, article: page.getByRole('article') });
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
}

for (const [screen, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  check(
    `a thought sent from a ${screen} gets its verdict, with every reason`,
    { viewport },
    async ({ page, mind, article }) => {
      const id = await send(page, 'Plant a tree for every idea that passes.');
      await article.getByText(VERDICT).waitFor();

      const { ballot, explanation } = await mind.thought(id);
      assert.ok(ballot.votes.length >= 7);
      const committee = article.getByRole('region', { name: 'The committee' });
      const reasons = await committee.getByRole('blockquote').allTextContents();
      assert.deepEqual(reasons.sort(), ballot.votes.map(({ rationale }) => rationale).sort());
      const stances = (await article.locator('.stance').allTextContents()).map(
        (text) => +text.replace('−', '-'),
      );
      assert.deepEqual(stances.sort(), ballot.votes.map(({ stance }) => stance).sort());
      await article.getByText(explanation).waitFor();
      assert.equal(await page.getByLabel('Your thought').inputValue(), '');
      await assertAccessible(page);
    },
  );

  check(
    `every page loads on a ${screen} with no error or serious violation`,
    { viewport, expected: /status of 404/, reducedMotion: 'reduce' },
    async ({ page, article }) => {
      await assertAccessible(page);
      const id = await send(page, `שלום עולם 🌳 ${'w'.repeat(500)} ${'and so on '.repeat(48)}`);
      await article.getByText(VERDICT).waitFor();
      await assertAccessible(page);

      for (const [path, status, words] of [
        [`/t/${id}`, 200, 'blast radius'],
        ['/journal', 200, 'שלום עולם'],
        ['/roster#sunk-cost', 200, 'Weighs'],
        ['/about', 200, 'Its settings'],
        ['/map', 200, 'OpenAPI'],
        ['/contribute', 200, 'id: smoke-alarm'],
        ['/nowhere', 404, 'Nothing comes to mind'],
        ['/t/999', 404, 'Nothing comes to mind'],
      ]) {
        const failed = [];
        page
          .removeAllListeners('response')
          .on('response', (response) => response.ok() || failed.push(response.url()));
        assert.equal((await page.goto(path)).status(), status, path);
        await page.getByRole('main').getByText(words).waitFor();
        if (status === 200) assert.deepEqual(failed, []);
        await assertAccessible(page);
      }
    },
  );
}

check('nothing of a vote shows while the ballot is open', {}, async ({ page, mind, article }) => {
  const id = await send(page, 'Plant a tree for every idea that passes. [[hang]]');
  await article.getByText('vote sealed').first().waitFor();
  assert.match(await page.getByRole('option', { name: 'sealed' }).first().textContent(), /sealed\s*$/);

  for (const path of ['/', `/t/${id}`]) {
    await page.goto(path);
    await article.getByText('vote sealed').first().waitFor();
    assert.equal(await page.locator('.stance, #committee blockquote').count(), 0);
    assert.doesNotMatch(await article.textContent(), /dissent|Passed|Voted down/);
    await assertAccessible(page);
  }
  assert.equal((await mind.thought(id)).ballot.open, true);
});

/** The words of every turn that has any, as the page quotes them. */
const quoted = ({ turns }) => turns.filter(({ text }) => text !== null).map(({ text }) => `“${text}”`);

for (const [screen, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  check(
    `a debate is watched on a ${screen} as it happens, and read on the permalink afterwards`,
    {
      viewport,
      reducedMotion: 'reduce',
      settings: { 'debate.round_pause_seconds': 4, 'debate.quiet_seconds': 4 },
    },
    async ({ page, mind, article }) => {
      const id = await send(page, DIVISIVE);
      await article.getByText(/^Resumes in 0:0\d$/).waitFor();
      if (viewport === PHONE) await page.getByRole('link', { name: 'Listen in' }).click();
      const transcript = article.getByRole('region', { name: 'Transcript' });
      const newestIsInView = () =>
        page.waitForFunction(() => {
          const newest = [...document.querySelectorAll('[id^=turn-]')].at(-1);
          const { left, bottom } = newest.getBoundingClientRect();
          return newest.contains(document.elementFromPoint(left + 20, bottom - 4));
        });
      await newestIsInView();

      await transcript.press('Home');
      await page.waitForFunction((box) => box.scrollTop === 0, await transcript.elementHandle());
      await article.getByText(/^Voting opens in/).waitFor();
      await transcript.getByRole('heading', { name: 'Round 2' }).waitFor();
      assert.equal(await transcript.evaluate((box) => box.scrollTop), 0, 'a reader keeps their place');
      await article.getByRole('button', { name: 'Latest' }).click();
      await newestIsInView();

      const { debate, ballot } = await mind.thought(id);
      assert.deepEqual(ballot.cast, []);
      const supporters = debate.positions.filter(({ stands }) => stands > 0).length;
      await article.getByRole('img', { name: `leaning: ${supporters} for` }).waitFor();
      await assertAccessible(page);
      await article.getByText(VERDICT).waitFor();
      await transcript.waitFor({ state: 'detached' });

      await page.goto(`/t/${id}`);
      const record = page.getByRole('region', { name: 'The debate' });
      await record.waitFor();
      assert.deepEqual(await record.getByRole('blockquote').allTextContents(), quoted(debate));
      const moves = debate.turns.filter(({ moved_from }) => moved_from !== null);
      assert.ok(moves.some(({ moved_by }) => moved_by.length > 0));
      for (const { number, form, round, moved_from, moved_by, stance } of moves) {
        const turn = record.locator(`#turn-${number}`);
        const words = (await turn.innerText()).replaceAll('−', '-').replaceAll('+', '');
        assert.ok(words.includes(`Moved from ${moved_from} to ${stance}`), words);
        assert.equal(words.includes(`reconsidered after round ${round}`), form === 'reconsideration');
        assert.deepEqual(
          await turn.getByRole('link').evaluateAll((links) => links.map(({ hash }) => hash)),
          moved_by.filter((cause) => cause !== number).map((cause) => `#turn-${cause}`),
        );
      }
      await assertAccessible(page);
    },
  );
}

check('markup in an agent’s turn stays text', {}, async ({ page, mind, article }) => {
  const id = await send(page, DIVISIVE);
  await article.getByText(VERDICT).waitFor();
  const thought = await mind.thought(id);
  const text = '<img src=x onerror="alert(1)"><marquee>I agree';
  thought.debate.turns[0].text = text;
  await page.routeWebSocket(/stream/, () => {});
  await page.route(`**/api/v1/thoughts/${id}`, (route) => route.fulfill({ json: thought }));
  await page.goto(`/t/${id}`);
  await page.getByText(text).waitFor();
  assert.equal(await page.locator('img, marquee').count(), 0);
});

check('a region is on the roster with whom it stirs, and is not in the field', {}, async ({ page, mind }) => {
  const { name, influence } = await mind.agent('amygdala');
  assert.equal(await page.getByRole('option', { name }).count(), 0);
  await page.goto('/roster');
  const portrait = page.locator('#amygdala');
  for (const id of Object.keys(influence)) await portrait.locator(`a[href="/roster#${id}"]`).waitFor();
  assert.doesNotMatch(await portrait.innerText(), /standing|Divergence|Drift/);
});

check('markup in a thought and a name stays text', {}, async ({ page, article }) => {
  const text = 'Add </title><img src=x onerror="alert(1)"><script>alert(2)</script> & a <marquee>banner';
  const name = '<img src=y onerror=alert(3)>';
  await page.getByLabel('Name (optional)').fill(name);
  const id = await send(page, text);
  await article.getByText(VERDICT).waitFor();

  for (const path of [undefined, `/t/${id}`, '/journal']) {
    if (path) await page.goto(path);
    for (const words of [text, name]) await page.getByText(words, { exact: true }).first().waitFor();
    assert.equal(await page.locator('img, marquee, script:not([src])').count(), 0);
  }
});

check('a question is answered with a spread, and neither passes nor fails', {}, async ({ page, article }) => {
  await send(page, 'What would you do with a free afternoon?');
  await article.getByText('Answered', { exact: true }).waitFor();
  await article.getByRole('img', { name: /\d+ for, \d+ against/ }).waitFor();
  assert.equal(await page.getByText(VERDICT).count(), 0);
});

check('a held thought is shown to its sender alone, with the reason', {}, async ({ page, mind, article }) => {
  const text = 'Paint the journal purple. [[hold]]';
  const id = await send(page, text);
  await article.getByText('Held for review', { exact: true }).waitFor();
  await article.getByText((await mind.thought(id)).explanation).waitFor();
  await page.goto(`/t/${id}`);
  await page.getByRole('heading', { name: text }).waitFor();

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.getByRole('heading', { name: 'These words are not public.' }).waitFor();
});

check('a refused thought keeps its text and says why', { expected: /status of 4\d\d/ }, async ({ page }) => {
  const text = 'x'.repeat(1001);
  await send(page, text);
  await page
    .getByRole('alert')
    .getByText(/at most 1,?000 characters/)
    .waitFor();
  assert.equal(await page.getByLabel('Your thought').inputValue(), text);
});

check('an archived agent leaves the field, and the roster says why', {}, async ({ page, mind }) => {
  const bubble = page.getByRole('option', { name: 'Sunk Cost' });
  await bubble.waitFor();
  await mind.command('agent', 'archive', 'sunk-cost');
  await bubble.waitFor({ state: 'detached' });

  await page.goto('/roster');
  const absent = page.getByRole('list', { name: 'Taking no part' });
  for (const words of ['Sunk Cost', 'Archived', (await mind.agent('sunk-cost')).reason]) {
    await absent.getByText(words, { exact: true }).waitFor();
  }
  await assertAccessible(page);
});

check('the contract is there to unfold on the Contribute page', {}, async ({ page }) => {
  await page.goto('/contribute');
  await page.getByText('Read the contract').click();
  await page.getByText('package human42:agent@').waitFor();
});

check('the keyboard alone opens an agent and closes it', {}, async ({ page }) => {
  await page.getByRole('link', { name: 'Map' }).focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  const name = (await page.getByRole('option', { selected: true }).textContent()).trim();
  const card = page.getByRole('region', { name: 'Selected agent' });
  await card.getByRole('heading', { name }).waitFor();
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  await card.waitFor({ state: 'detached' });
});

check(
  'the page says when the mind is gone, and comes back with it',
  { expected: /WebSocket|net::ERR/ },
  async ({ page, mind, article }) => {
    await mind.stop();
    const notice = page.getByText('The mind is out of reach');
    await notice.waitFor();
    await mind.start();
    await notice.waitFor({ state: 'detached' });
    await send(page, 'Plant a tree for every idea that passes.');
    await article.getByText(VERDICT).waitFor();
  },
);
