// What part of the field is on the screen. Screen points are from its centre, in the field's own units.

import { clamp, type Point, type Size } from './geometry';

/** A point of the field is seen at itself times `zoom`, plus `x` and `y`. */
export interface Camera extends Point {
  zoom: number;
}

export const WHOLE: Camera = { x: 0, y: 0, zoom: 1 };
const CLOSEST = 4;

/** Zooms `by` so much, and carries what was under `from` to `to`, without leaving the field. */
export function moved(camera: Camera, field: Size, from: Point, to: Point, by: number): Camera {
  const zoom = clamp(camera.zoom * by, 1, CLOSEST);
  const held = fieldPoint(camera, from);
  const within = (offset: number, length: number) =>
    clamp(offset, (length * (1 - zoom)) / 2, (length * (zoom - 1)) / 2);
  return {
    zoom,
    x: within(to.x - held.x * zoom, field.width),
    y: within(to.y - held.y * zoom, field.height),
  };
}

export const centredOn = (camera: Camera, field: Size, point: Point) =>
  moved(camera, field, screenPoint(camera, point), WHOLE, 1);

export const fieldPoint = ({ x, y, zoom }: Camera, point: Point): Point => ({
  x: (point.x - x) / zoom,
  y: (point.y - y) / zoom,
});

export const screenPoint = ({ x, y, zoom }: Camera, point: Point): Point => ({
  x: point.x * zoom + x,
  y: point.y * zoom + y,
});
