import assert from 'node:assert/strict';
import { assertAccessible, PHONE, send } from './harness.js';
import { bubbleOf, check, coloursOf, signed, VERDICT } from './visit.js';

const furnish = (mind) => mind.furnish();

/** Notes the solid discs and the words of every frame that is painted. */
function watchCanvas() {
  const pen = CanvasRenderingContext2D.prototype;
  const { reset, fill, fillText } = pen;
  window.painted = [];
  pen.reset = function () {
    window.painted.push({ discs: [], texts: [] });
    reset.call(this);
  };
  pen.fill = function () {
    window.painted.at(-1).discs.push({ colour: this.fillStyle, opacity: this.globalAlpha });
    fill.call(this);
  };
  pen.fillText = function (text, x, y) {
    const point = this.getTransform().transformPoint({ x, y });
    const { left, top } = this.canvas.getBoundingClientRect();
    window.painted.at(-1).texts.push({ text, x: point.x + left, y: point.y + top });
    fillText.call(this, text, x, y);
  };
}

check(
  'the text view says what the canvas shows, and no vote before the canvas does',
  { prepare: furnish },
  async ({ page, mind, button, article }) => {
    await page.evaluate(watchCanvas);
    const id = await send(page, 'Throw a loud party every night. [[hang]]');
    await page
      .locator('.heart')
      .getByText(/^[1-9]\d* of \d+ votes sealed$/)
      .waitFor();
    const open = await mind.thought(id);
    await page
      .locator('.heart')
      .getByText(`${open.ballot.seats.length - 1} of`)
      .waitFor();
    const { roster } = await mind.get('snapshot');

    async function assertParity({ ballot }, figureOf, sentenceOf) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      const { texts } = await page.evaluate(() => window.painted.at(-1));
      for (const agent of ballot.seats) {
        const at = await bubbleOf(page, agent);
        const drawn = texts.find(({ x, y }) => Math.hypot(x - at.x, y - at.y) < 3);
        assert.equal(drawn?.text, signed(figureOf(agent)), agent);
      }
      const bubbles = await page
        .getByRole('option')
        .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
      const markers = await page.locator('.marker .visitors').allTextContents();
      assert.ok(markers.length > 0);

      await button('Text view').click();
      const view = page.getByRole('region', { name: 'Text view' });
      const rows = await view
        .locator('.agents li')
        .evaluateAll((all) =>
          all.map((row) => [...row.children].map(({ textContent }) => textContent).join('. ')),
        );
      assert.deepEqual(rows, bubbles);
      for (const { id, name, hue } of roster.filter(({ kind }) => kind === 'scorer')) {
        const row = rows.find((row) => row.startsWith(`${name}. `));
        const part = ballot.seats.includes(id) ? sentenceOf(signed(figureOf(id))) : 'Has no seat.';
        assert.ok(row.includes(part) && row.includes(`Feels ${hue}.`), row);
      }
      const ideas = await view
        .getByRole('list', { name: 'Ideas on the rim' })
        .getByRole('button')
        .allTextContents();
      assert.deepEqual(
        ideas,
        markers.map((text) => `“${text}”`),
      );
      return view;
    }

    const view = await assertParity(
      open,
      (agent) => open.ballot.projections[agent],
      (stance) => `Claims ${stance}, a projection.`,
    );
    await view.getByText('No vote has been revealed yet').waitFor();
    assert.doesNotMatch((await view.textContent()) + (await article.textContent()), /Voted [+−0]|dissent/);
    assert.equal(await page.locator('.stance').count(), 0);
    await assertAccessible(page);

    const ended = await mind.thought('1');
    await button(`“${ended.text}”`).click();
    await view.getByText('The ballot is closed').waitFor();
    await button('Text view').click();
    const cast = (agent) => ended.ballot.votes.find((vote) => vote.agent === agent).stance;
    await assertParity(ended, cast, (stance) => `Voted ${stance}, on record.`);
  },
);

check(
  'the reveal and the outcome each take one frame, and then the painting stops',
  { reducedMotion: 'no-preference' },
  async ({ page, mind, article }) => {
    await page.evaluate(watchCanvas);
    const id = await send(page, 'Throw a loud party every night. [[slow]]');
    await article.getByText('vote sealed').first().waitFor();
    await page.waitForFunction(
      () => window.painted.at(-1).discs.length === 0 && window.painted.splice(0, window.painted.length - 1),
    );
    await article.getByText(VERDICT).waitFor();
    const framesSoFar = () => page.evaluate(() => window.painted.length);
    await page.waitForTimeout(500);
    const frames = await framesSoFar();
    await page.waitForTimeout(1200);
    assert.equal(await framesSoFar(), frames);

    const looks = await page.evaluate(() =>
      [...new Set(window.painted.map(({ discs }) => JSON.stringify(discs)))].map((look) => JSON.parse(look)),
    );
    const { votes } = (await mind.thought(id)).ballot;
    const summary = (discs) => [
      discs.filter(({ opacity }) => opacity === 1).length,
      new Set(discs.map(({ colour }) => colour)).size,
    ];
    assert.deepEqual(looks.map(summary), [
      [0, 0],
      [votes.length, new Set(votes.map(({ stance }) => stance)).size],
      [votes.length, 1],
    ]);
  },
);

check('stances keep their order in greyscale and in forced colours', {}, async ({ page, mind, article }) => {
  const id = await send(page, 'Should I learn the cello at fifty?');
  await article.getByText('Answered', { exact: true }).waitFor();
  const { votes } = (await mind.thought(id)).ballot;
  const ranked = [...new Map(votes.map(({ stance, agent }) => [stance, agent]))].sort(([a], [b]) => a - b);
  assert.ok(ranked.length >= 4);
  const protocol = await page.context().newCDPSession(page);
  await protocol.send('Emulation.setEmulatedVisionDeficiency', { type: 'achromatopsia' });

  for (const forcedColors of ['none', 'active']) {
    await page.emulateMedia({ forcedColors });
    const colours = await coloursOf(
      page,
      ranked.map(([, agent]) => agent),
    );
    for (const colour of colours)
      assert.ok(Math.max(...colour) - Math.min(...colour) <= 2, `${colour} is not grey`);
    const greys = colours.map(([, green]) => green);
    assert.deepEqual(
      greys,
      [...new Set(greys)].sort((a, b) => a - b),
    );
  }
});

check(
  'a pinch zooms, a drag pans, and a tap still finds its bubble',
  { viewport: PHONE, hasTouch: true, isMobile: true },
  async ({ page, mind, button }) => {
    const protocol = await page.context().newCDPSession(page);
    async function touch(...steps) {
      for (const [index, touchPoints] of steps.entries()) {
        await protocol.send('Input.dispatchTouchEvent', {
          type: index ? 'touchMove' : 'touchStart',
          touchPoints,
        });
      }
      await protocol.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    const middle = await page.locator('.heart').boundingBox();
    const ids = await page
      .getByRole('option')
      .evaluateAll((all) => all.map(({ id }) => id.replace('bubble-', '')));
    const all = await Promise.all(ids.map(async (id) => ({ id, ...(await bubbleOf(page, id)) })));
    // One bubble is well inside the field, where there is room to pan, and the other is far from it.
    const away = ({ x, y }) => Math.hypot(x - middle.x - middle.width / 2, y - middle.y);
    const [held, other] = [all.sort((a, b) => away(a) - away(b))[0], all.at(-1)];
    await touch(
      ...[20, 30, 40].map((apart) => [-apart, apart].map((by, id) => ({ id, x: held.x + by, y: held.y }))),
    );
    await button('Show the whole field').waitFor();
    await touch(...[0, 20, 40].map((by) => [{ x: held.x, y: held.y + by }]));
    const [near, far] = [await bubbleOf(page, held.id), await bubbleOf(page, other.id)];
    assert.ok(Math.abs((far.y - near.y) / (other.y - held.y) - 2) < 0.1);
    assert.ok(Math.abs(near.y - held.y - 40) < 3);

    const panel = page.getByRole('region', { name: 'Selected agent' });
    assert.equal(await panel.count(), 0);
    await page.touchscreen.tap(near.x, near.y);
    await panel.getByRole('heading', { name: (await mind.agent(held.id)).name }).waitFor();
    await mind.command('agent', 'archive', held.id);
    for (const gone of [page.locator(`#bubble-${held.id}`), panel]) await gone.waitFor({ state: 'detached' });
  },
);
