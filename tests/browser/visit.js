// What the observatory's tests share: a visit to a new world, and ways of reading its canvas.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { LAPTOP, launchChromium, Mind } from './harness.js';

export const VERDICT = /^(Passed|Voted down)$/;

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser?.close());

/** Runs `journey` from the observatory of a new world. Only the `expected` errors may reach the console. */
export function check(rule, { viewport = LAPTOP, expected, settings, prepare, ...options }, journey) {
  test(rule, async (context) => {
    const mind = new Mind(settings);
    context.after(() => mind.destroy());
    await mind.start();
    await prepare?.(mind);
    const session = await browser.newContext({
      viewport,
      baseURL: mind.url,
      reducedMotion: 'reduce',
      ...options,
    });
    context.after(() => session.close());
    const [errors, signals] = [[], []];
    session.on('weberror', (event) => errors.push(event.error().message));
    session.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    session.on('request', (request) => {
      if (!request.url().startsWith(mind.url)) errors.push(`A request went to ${request.url()}.`);
      if (request.url().endsWith('/signals')) signals.push(request.postDataJSON());
    });

    const page = await session.newPage();
    page.setDefaultTimeout(15_000);
    await page.goto('/');
    await page.getByRole('listbox', { name: 'Agents' }).waitFor();
    const button = (name) => page.getByRole('button', { name, exact: true });
    await journey({ page, mind, signals, button, article: page.getByRole('article') });
    assert.deepEqual(
      errors.filter((error) => !expected?.test(error)),
      [],
    );
  });
}

/** The middle of an agent's bubble on the screen. */
export async function bubbleOf(page, id) {
  const { x, y, width, height } = await page.locator(`#bubble-${id}`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The red, green and blue that the screen shows in each of these agents' bubbles, above the figure. */
export async function coloursOf(page, ids) {
  const points = await Promise.all(ids.map((id) => bubbleOf(page, id)));
  const picture = (await page.screenshot()).toString('base64');
  return page.evaluate(
    async ([picture, points]) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0))]),
      );
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      return points.map(({ x, y }) => [...pen.getImageData(x, y - 13, 1, 1).data].slice(0, 3));
    },
    [picture, points],
  );
}

export const signed = (value) => (value > 0 ? `+${value}` : `${value}`.replace('-', '−'));
