// The field's measurements. Its origin is its centre, where the thought is.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** A rectangle, placed by its centre. */
export type Box = Point & Size;

export interface Frame extends Size {
  /** Whether there is room for the crowd to keep its names and scores while a committee sits. */
  roomy: boolean;
  /** The radius of a bubble with a new agent's standing. */
  radius: number;
  seatRadius: number;
  fontSize: number;
  /** The room kept for the thought's words. */
  heart: Size;
  /** The ellipse that a committee sits on. */
  ring: Size;
}

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function frameOf({ width, height }: Size, bubbles: number): Frame {
  const radius = clamp(Math.sqrt((width * height) / Math.max(bubbles, 60)) / 6.2, 9, 26);
  const roomy = width >= 720 && height >= 420;
  const heart = { width: Math.min(width / 2, radius * 9 + 200), height: clamp(height * 0.28, 136, 260) };
  const ring = {
    width: Math.min(width - 84, heart.width + radius * 6 + 70),
    height: Math.min(height - 104, heart.height + (roomy ? radius * 6 + 100 : 220)),
  };
  const fontSize = Math.round(clamp(radius * 0.8, 11, 15));
  return { width, height, roomy, radius, seatRadius: Math.max(radius * 1.4, 14), fontSize, heart, ring };
}

/** The clear space between two boxes, below zero if they overlap. */
export const gap = (a: Box, b: Box) =>
  Math.max(Math.abs(a.x - b.x) - (a.width + b.width) / 2, Math.abs(a.y - b.y) - (a.height + b.height) / 2);

/** The clear space between a box and the nearest edge of the field. */
export const margin = (box: Box, field: Size) =>
  Math.min(
    (field.width - box.width) / 2 - Math.abs(box.x),
    (field.height - box.height) / 2 - Math.abs(box.y),
  );

/** 1 on an oval's edge and less inside it. A `squareness` of 2 is an ellipse. */
export const reach = ({ x, y }: Point, oval: Size, squareness = 2) =>
  (Math.abs((2 * x) / oval.width) ** squareness + Math.abs((2 * y) / oval.height) ** squareness) **
  (1 / squareness);
