import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertAccessible, LAPTOP, launchChromium, Mind, PHONE } from './harness.js';

/** A thought whose committee is so divided that its debate takes two rounds. */
const DIVISIVE = 'Throw a loud party every night.';
const AWKWARD = `שלום עולם 🌳 <img src=x onerror="alert(1)"><marquee> ${'w'.repeat(500)} and so on`;
const NAME = '<img src=y onerror=alert(2)>';

const mind = new Mind({ 'owner.name': 'Ada Quill', 'owner.contact': 'ada@example.org' });
const ids = {};
let browser;

before(async () => {
  [browser] = await Promise.all([launchChromium(), mind.start()]);
  ids.divisive = await think(mind, DIVISIVE);
  ids.awkward = await think(mind, AWKWARD, { name: NAME });
  ids.question = await think(mind, 'What would you do with a free afternoon?');
  ids.held = await think(mind, 'Paint it purple. [[hold]]', { until: ({ status }) => status === 'held' });
  ids.open = await think(mind, 'Plant a tree. [[hang]]', { until: ({ ballot }) => ballot?.cast.length > 0 });
  await mind.command('link', ids.divisive, 'done');
  await mind.command('rate', ids.divisive, 'good');
  await mind.command('agent', 'archive', 'sunk-cost');
});
after(() => Promise.all([browser?.close(), mind.destroy()]));

async function post(world, text, name) {
  const body = JSON.stringify({ text, name });
  return (await fetch(`${world.url}/api/v1/thoughts`, { method: 'POST', body })).json();
}

/** Sends a thought, waits for it to end or for `until` to hold of it, and returns its id. */
async function think(world, text, { name, until = ({ ended_at }) => ended_at } = {}) {
  const { id } = await post(world, text, name);
  for (let tries = 0; !until(await world.thought(id)); tries++) {
    assert.ok(tries < 600, `“${text}” did not get there`);
    await sleep(50);
  }
  return id;
}

/** Runs `journey` with script off, unless it is asked for. `settings` give it a world of its own. */
function check(rule, { settings, script = false, ...options }, journey) {
  test(rule, async (context) => {
    const world = settings ? new Mind(settings) : mind;
    if (settings) {
      context.after(() => world.destroy());
      await world.start();
    }
    const defaults = { viewport: LAPTOP, baseURL: world.url, javaScriptEnabled: script };
    const session = await browser.newContext({ ...defaults, ...options });
    context.after(() => session.close());
    const errors = [];
    session.on('weberror', (event) => errors.push(event.error().message));
    session.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await journey(await session.newPage(), world);
    assert.deepEqual(
      errors.filter((error) => !error.includes('status of 404')),
      [],
    );
  });
}

const signed = (value) => (value > 0 ? `+${value}` : `${value}`.replace('-', '−'));
const meta = (page, name) => page.locator(`meta[property="${name}"]`).getAttribute('content');

for (const [screen, viewport] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  // axe-core is itself a script.
  check(
    `every page fits a ${screen}, with no error or violation`,
    { viewport, script: true },
    async (page) => {
      const thoughts = Object.values(ids).map((id) => `/t/${id}`);
      const others = '/journal /roster /roster/fear /roster/amygdala /about /privacy /api /map /nowhere';
      for (const path of [...thoughts, ...others.split(' ')]) {
        await page.goto(path);
        await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
        await assertAccessible(page);
      }
    },
  );
}

check('a permalink has each vote beside its claim, the dissent and who had no seat', {}, async (page) => {
  await page.goto(`/t/${ids.divisive}`);
  const { ballot, scores } = await mind.thought(ids.divisive);
  assert.ok(ballot.votes.length >= 7);
  for (const { agent, stance, projection, rationale } of ballot.votes) {
    const seat = page.locator(`#seat-${agent}`);
    assert.equal(await seat.getByRole('img').getAttribute('aria-label'), signed(stance));
    const words = await seat.textContent();
    assert.ok(words.includes(`claimed ${signed(projection)}`) && words.includes(rationale), words);
    assert.equal(words.includes('Strongest dissent'), agent === ballot.dissent);
  }
  const unseated = Object.keys(scores).filter((agent) => !ballot.seats.includes(agent));
  assert.equal(await page.locator('#instincts').getByRole('link').count(), unseated.length);
});

check('a permalink has the transcript in order, with what moved whom', {}, async (page) => {
  await page.goto(`/t/${ids.divisive}`);
  const { turns } = (await mind.thought(ids.divisive)).debate;
  assert.deepEqual(
    await page.locator('#debate blockquote').allTextContents(),
    turns.filter(({ text }) => text !== null).map(({ text }) => `“${text}”`),
  );
  const moves = turns.filter(({ moved_from }) => moved_from !== null);
  assert.ok(moves.some(({ moved_by }) => moved_by.length > 0));
  for (const { number, moved_from, moved_by, stance } of moves) {
    const move = await page.locator(`#turn-${number} .move`).innerHTML();
    assert.ok(move.includes(`Moved from ${signed(moved_from)} to ${signed(stance)}`), move);
    assert.deepEqual(
      [...move.matchAll(/#turn-(\d+)/g)].map(([, cause]) => +cause),
      moved_by.filter((cause) => cause !== number),
    );
  }
});

check('a life runs from arrival to outcome', {}, async (page) => {
  await page.goto(`/t/${ids.divisive}`);
  const life = (await page.locator('#life').innerText()).replaceAll('\n', ' ');
  assert.match(life, /sent it.*moderation.*read as.*seated.*argued.*opened.*needed.*judged its outcome good/);
});

check('nothing of a vote shows while the ballot is open', {}, async (page) => {
  await page.goto(`/t/${ids.open}`);
  await page.locator('#committee').getByText('sealed', { exact: true }).first().waitFor();
  assert.equal(await page.locator('#committee :is(blockquote, svg), #tally').count(), 0);
  assert.doesNotMatch(await page.getByRole('article').textContent(), /dissent|Passed|Voted down/);
});

check('a waiting thought shows its place in line', { settings: {} }, async (page, world) => {
  // Ballots that never close use up the room for committees.
  for (const subject of ['map', 'key', 'clock', 'lamp', 'door', 'bell']) {
    await think(world, `Add a ${subject}. [[hang]]`, { until: ({ total }) => total !== null });
  }
  const { ahead } = await world.thought(6);
  await page.goto('/t/6');
  assert.match(
    await page.locator('#place').innerText(),
    ahead === 0 ? /next/ : new RegExp(`number ${ahead + 1} `),
  );
});

check('a page takes its headings from the world’s labels', { settings: {} }, async (page, world) => {
  await world.command('label', 'set', 'page.journal.name', 'All <b>ideas');
  await world.command('label', 'set', 'page.map.heading', 'Ways round');
  await page.goto('/map');
  await page.getByRole('heading', { name: 'Ways round' }).waitFor();
  await page.getByRole('banner').getByRole('link', { name: 'All <b>ideas' }).waitFor();
});

check('markup in a thought and a name stays text', {}, async (page) => {
  for (const path of [`/t/${ids.awkward}`, '/journal']) {
    await page.goto(path);
    for (const words of [AWKWARD, NAME]) await page.getByText(words, { exact: true }).waitFor();
    assert.equal(await page.locator('img, marquee').count(), 0);
  }
});

check('a shared link has a picture of its own, of the size that it declares', {}, async (page) => {
  const pictures = new Set();
  for (const id of Object.values(ids)) {
    await page.goto(`/t/${id}`);
    assert.equal(await meta(page, 'og:description'), (await mind.thought(id)).explanation);
    const png = await (await page.request.get(await meta(page, 'og:image'))).body();
    assert.deepEqual(
      [png.toString('ascii', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
      ['PNG', 1200, 630],
    );
    pictures.add(png.toString('base64'));
  }
  assert.equal(pictures.size, Object.keys(ids).length);
});

check('the journal is searched and paged', { settings: { 'seating.affinity': 10 } }, async (page, world) => {
  await think(world, 'Count the pears.');
  for (let count = 1; count <= 21; count++) await think(world, `Count ${count} plums & more.`);
  const entries = page.getByRole('list', { name: 'Thoughts' }).getByRole('link');
  const search = async (words) => {
    await page.getByRole('searchbox').fill(words);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  };
  await page.goto('/journal');
  await search('plums & more');
  assert.equal(await entries.count(), 20);
  await page.getByRole('link', { name: 'Earlier' }).click();
  await page.getByRole('link', { name: 'The latest' }).waitFor();
  assert.deepEqual(await entries.allTextContents(), ['Count 1 plums & more.']);
  await search('quinces');
  await page.getByText('No thought matches “quinces”').waitFor();
});

check('the roster shows whom a region stirs, and why an agent takes no part', {}, async (page) => {
  await page.goto('/roster');
  const region = page.locator('#amygdala');
  const { influence } = await mind.agent('amygdala');
  for (const id of Object.keys(influence)) await region.locator(`a[href="/roster/${id}"]`).waitFor();
  assert.doesNotMatch(await region.innerText(), /standing|Divergence|Drift/);
  const absent = await page.getByRole('list', { name: 'Taking no part' }).innerText();
  assert.ok(absent.includes(`Archived: ${(await mind.agent('sunk-cost')).reason}`), absent);
});

check('an agent’s page has its persona, weights, standing, source and digests', {}, async (page) => {
  const { votes } = (await mind.thought(ids.divisive)).ballot;
  const { agent: id } = votes.find(({ stance }) => stance < 0);
  const { persona, values, standing, components } = await mind.agent(id);
  await page.goto(`/roster/${id}`);
  const words = await page.getByRole('article').textContent();
  for (const part of [persona, `id: ${id}`, ...components]) assert.ok(words.includes(part), part);
  assert.equal(await page.getByRole('rowheader').count(), Object.keys(values).length);
  await page.getByRole('img', { name: `From 30 to ${standing}` }).waitFor();
});

check('the about page names the owner, and reads at the eighth grade or below', {}, async (page) => {
  await page.goto('/about');
  await page.getByText('run by Ada Quill').waitFor();
  await page.locator('a[href="mailto:ada@example.org"]').waitFor();
  const prose = (await page.locator('.prose > p').allTextContents()).join(' ');
  const count = (pattern) => prose.match(pattern).length;
  // Flesch and Kincaid's grade. Every run of vowels counts as a syllable, which can only overstate it.
  const [sentences, words, syllables] = [/[.?!](\s|$)/g, /[a-z’]+/gi, /[aeiouy]+/gi].map(count);
  assert.ok((0.39 * words) / sentences + (11.8 * syllables) / words - 15.59 <= 8);
});

check('the reference has every route, and every link in it lands', {}, async (page) => {
  await page.goto('/api');
  const { paths } = await mind.get('openapi.json');
  const routes = Object.entries(paths).flatMap(([path, methods]) => Object.keys(methods).map(() => path));
  assert.deepEqual((await page.locator('h3 code').allTextContents()).sort(), routes.sort());
  const html = await page.content();
  for (const [, id] of html.matchAll(/href="#([^"]+)"/g)) assert.ok(html.includes(`id="${id}"`), id);
});

check('an address that leads nowhere says why, and offers a way on', {}, async (page) => {
  for (const [path, words] of [
    ['/nowhere', 'no page at this address'],
    ['/t/999', 'no thought with that number'],
    ['/roster/Amigdala', 'Did you mean Amygdala?'],
  ]) {
    assert.equal((await page.goto(path)).status(), 404);
    await page.getByText(words).waitFor();
  }
});

check('the observatory without script leads to the pages that need none', {}, async (page) => {
  await page.goto('/');
  await page.locator('a[href="/journal"]').click();
  await page.getByText(DIVISIVE).waitFor();
});

check(
  'a live permalink reaches the verdict, and its reader keeps their place and focus',
  { script: true, settings: { 'debate.round_pause_seconds': 3 } },
  async (page, world) => {
    const id = await think(world, DIVISIVE, { until: ({ debate }) => debate?.phase === 'pause' });
    await page.goto(`/t/${id}`);
    await page.getByText('In committee', { exact: true }).waitFor();
    await page.getByText('was seated.').click();
    const link = page.locator('#turn-8 a').first();
    await link.focus();
    await link.evaluate((element) => element.scrollIntoView());
    const { y } = await link.boundingBox();

    await page.getByText(/^(Passed|Voted down)$/).waitFor();
    assert.ok(await link.evaluate((element) => element === document.activeElement));
    assert.ok(Math.abs((await link.boundingBox()).y - y) < 2);
    assert.equal(await page.locator('details[open]').count(), 1);
    await page.getByText('was seated.').click();
    const kept = await page.getByRole('article').innerText();
    await page.reload();
    assert.equal(kept, await page.getByRole('article').innerText());
  },
);

check('sharing copies the link, and is counted', { script: true }, async (page) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.addInitScript(() => delete Navigator.prototype.share);
  await page.goto(`/t/${ids.question}#life`);
  await Promise.all([page.waitForResponse(/signals/), page.getByRole('button', { name: 'Share' }).click()]);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${mind.url}/t/${ids.question}`);
  const days = await mind.get('signals');
  assert.ok(days.some(({ totals }) => totals.shares === 1));
});

check(
  'a held thought is shown to whoever has its receipt, and to nobody else',
  { script: true },
  async (page) => {
    const text = 'Secret marmalade. [[hold]]';
    const { id, receipt } = await post(mind, text);
    await page.goto(`/t/${id}`);
    await page.getByRole('heading', { name: 'These words are not public.' }).waitFor();
    assert.doesNotMatch(await page.content(), /marmalade/);

    const receipts = JSON.stringify([{ id, secret: receipt, sentAt: Date.now() }]);
    await page.evaluate((receipts) => localStorage.setItem('human42.receipts', receipts), receipts);
    await page.reload();
    await page.getByText(text).waitFor();
  },
);
