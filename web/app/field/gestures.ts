import { on } from 'svelte/events';
import type { Point } from './geometry';

/** Points are in CSS pixels from the element's centre. */
export interface Gestures {
  /** A drag, a pinch or a turn of the wheel. */
  move(from: Point, to: Point, zoomBy: number): void;
  tap(at: Point): void;
  hover(at: Point | undefined): void;
}

/** How far a finger may slip and still have tapped. */
const SLIP = 8;

const onButton = ({ target }: Event) => (target as Element).closest('button') !== null;

/** Reads pointers on `element` as gestures, until the function that it returns is called. */
export function watchGestures(element: HTMLElement, gestures: Gestures): () => void {
  const pointers = new Map<number, Point>();
  let travelled = 0;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  function grip() {
    const [first, second = first] = [...pointers.values()] as [Point, Point?];
    const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
    return { middle, span: Math.hypot(first.x - second.x, first.y - second.y) || 1 };
  }

  function press(event: PointerEvent) {
    // A finger may start a pinch on a button, but a mouse there is pressing it.
    const isMouse = event.pointerType === 'mouse';
    if (event.button !== 0 || (isMouse && onButton(event))) return;
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pointOf(event));
    if (isMouse) element.setPointerCapture(event.pointerId);
  }

  function drag(event: PointerEvent) {
    if (!pointers.has(event.pointerId)) return gestures.hover(onButton(event) ? undefined : pointOf(event));
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    travelled += Math.hypot(after.middle.x - before.middle.x, after.middle.y - before.middle.y);
    gestures.move(before.middle, after.middle, after.span / before.span);
  }

  function turn(event: WheelEvent) {
    event.preventDefault();
    // A trackpad's pinch comes as small turns with the control key held.
    gestures.move(pointOf(event), pointOf(event), Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)));
  }

  const stops = [
    on(element, 'pointerdown', press),
    on(element, 'pointermove', drag),
    on(element, 'lostpointercapture', ({ pointerId }) => pointers.delete(pointerId)),
    on(element, 'pointerleave', () => gestures.hover(undefined)),
    on(element, 'click', (event) => travelled < SLIP && !onButton(event) && gestures.tap(pointOf(event))),
    on(element, 'wheel', turn, { passive: false }),
  ];
  return () => stops.forEach((stop) => stop());
}
