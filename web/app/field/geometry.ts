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
  /** The ellipse that the lit committee sits on. */
  ring: Size;
  /** The places for ideas on the rim, in the order that they are filled. */
  berths: Box[];
}

export const CENTRE: Point = { x: 0, y: 0 };

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function frameOf({ width, height }: Size, bubbles: number): Frame {
  const roomy = width >= 720 && height >= 420;
  // Where few can be named, the bubbles take some of the room that names would have had.
  const radius = clamp(Math.sqrt((width * height) / Math.max(bubbles, 60)) / (roomy ? 6.6 : 5.4), 2.5, 26);
  const seatRadius = clamp(Math.sqrt(width * height) / 38, 14, 34);
  const heart = {
    width: Math.min(width / 2, seatRadius * 6 + 200),
    height: clamp(height * 0.28, 128, 260),
  };
  const berths = roomy ? rimOf(width, height) : bandsOf(width, height);
  const ring = {
    width: Math.min(width - 84, heart.width + seatRadius * 4 + 80),
    height: Math.min(
      height - (roomy ? 104 : 70 + berths.length * 30),
      heart.height + (roomy ? seatRadius * 4 + 110 : 220),
    ),
  };
  const fontSize = Math.round(clamp(radius * 0.8, 11, 15));
  return { width, height, roomy, radius, seatRadius, fontSize, heart, ring, berths };
}

const INSET = 10;
/** Across and down from -1 to 1: the corners, then the sides, then along the top and bottom. */
const RIM = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, 0],
  [1, 0],
  [-0.45, -1],
  [0.45, 1],
  [0.45, -1],
  [-0.45, 1],
] as const;

function rimOf(width: number, height: number): Box[] {
  const count = width >= 1500 ? 10 : width >= 1000 ? 6 : 4;
  return berthsOf({ width, height }, { width: clamp(width * 0.18, 170, 250), height: 68 }, count);
}

/** A phone has no room beside the committee, so its ideas go above and below. */
function bandsOf(width: number, height: number): Box[] {
  const size = { width: Math.min((width - 3 * INSET) / 2, 220), height: 44 };
  return berthsOf({ width, height }, size, height >= 460 ? 4 : 2);
}

const berthsOf = (field: Size, size: Size, count: number): Box[] =>
  RIM.slice(0, count).map(([across, down]) => ({
    ...size,
    x: across * ((field.width - size.width) / 2 - INSET),
    y: down * ((field.height - size.height) / 2 - INSET),
  }));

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
