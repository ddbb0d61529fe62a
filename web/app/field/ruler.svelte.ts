import { font } from './paint';

const pen = new OffscreenCanvas(1, 1).getContext('2d')!;

let facesLoaded = $state(0);
document.fonts.addEventListener('loadingdone', () => facesLoaded++);

/** Measures names at `size`. The field does not wait for its face: it takes a new ruler when that arrives. */
export function rulerFor(size: number): (text: string) => number {
  void facesLoaded;
  const widths: Record<string, number> = Object.create(null);
  return (text) => {
    if (!(text in widths)) pen.font = font(size);
    return (widths[text] ??= pen.measureText(text).width);
  };
}
