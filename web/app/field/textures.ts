// Gradients are drawn once for each colour and stamped, since one a bubble a frame would warm a phone.

/** The soft light round a bubble. */
export const halo = texture(64, [
  [0.3, 0.42],
  [0.5, 0.17],
  [0.75, 0.045],
  [1, 0],
]);

/** A bubble's body, lit from the upper left and catching the light again at its far rim. */
export const pearl = texture(42, [
  [0, 1],
  [0.4, 0.92],
  [0.78, 0.62],
  [0.9, 0.64],
  [1, 0.9],
]);

const SIZE = 128;

/** A disc that fades through `stops` of distance and opacity, starting `focus` pixels from its top left. */
function texture(focus: number, stops: [number, number][]) {
  const drawn = new Map<string, OffscreenCanvas>();
  return (colour: string): OffscreenCanvas => {
    let canvas = drawn.get(colour);
    if (canvas) return canvas;
    drawn.set(colour, (canvas = new OffscreenCanvas(SIZE, SIZE)));
    const [pen, middle] = [canvas.getContext('2d')!, SIZE / 2];
    const fade = pen.createRadialGradient(focus, focus, 0, middle, middle, middle);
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
    return canvas;
  };
}
