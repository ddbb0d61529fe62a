// Takes the README's picture: a committee in the middle of its debate, in a scripted world.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { launchChromium, Mind, send } from './harness.js';

const PICTURE = new URL('../../docs/observatory.png', import.meta.url);
const LARGEST_BYTES = 400_000;

const mind = new Mind();
const browser = await launchChromium();
try {
  await mind.start();
  await mind.furnish();
  await mind.stop();
  await mind.start({ 'debate.round_pause_seconds': 30 });
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, reducedMotion: 'reduce' });
  await page.goto(mind.url);
  await page.getByRole('button', { name: 'Got it' }).click();
  await send(page, 'Throw a loud party every night.');
  await page.getByText('Resumes in 0:27').waitFor();
  await page.getByLabel('Your thought', { exact: true }).blur();
  const picture = await page.screenshot();
  assert.ok(picture.length < LARGEST_BYTES, `The picture takes ${picture.length} bytes.`);
  await writeFile(PICTURE, picture);
} finally {
  await browser.close();
  await mind.destroy();
}
