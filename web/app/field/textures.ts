// Gradients are drawn once for each colour and stamped, since one a bubble a frame would warm a phone.

import { clamp } from './geometry';

/** The soft light round a bubble. */
export const halo = texture(0.5, [
  [0.3, 0.42],
  [0.5, 0.17],
  [0.75, 0.045],
  [1, 0],
]);

/** A bubble's body, lit from the upper left and catching the light again at its far rim. */
export const pearl = texture(0.33, [
  [0, 1],
  [0.4, 0.92],
  [0.78, 0.62],
  [0.9, 0.64],
  [1, 0.9],
]);

/** A disc that fades through `stops` of distance and opacity, starting `focus` of the way from its top left. */
function texture(focus: number, stops: [number, number][]) {
  const drawn: Record<string, ImageBitmap[]> = {};
  // A texture that is shrunk to under half its size has a ragged edge, so there is one for each power of two.
  return (colour: string, pixels: number): ImageBitmap => {
    const level = clamp(Math.ceil(Math.log2(pixels)), 3, 8);
    return ((drawn[colour] ??= [])[level] ??= draw(colour, 2 ** level));
  };

  function draw(colour: string, size: number) {
    const canvas = new OffscreenCanvas(size, size);
    const [pen, middle] = [canvas.getContext('2d')!, size / 2];
    const fade = pen.createRadialGradient(focus * size, focus * size, 0, middle, middle, middle);
    for (const [at, opacity] of stops) {
      fade.addColorStop(
        at,
        colour +
          Math.round(opacity * 255)
            .toString(16)
            .padStart(2, '0'),
      );
    }
    pen.fillStyle = fade;
    pen.arc(middle, middle, middle, 0, 2 * Math.PI);
    pen.fill();
    return canvas.transferToImageBitmap();
  }
}
