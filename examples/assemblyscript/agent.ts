// `value-rules` of wit/agent.wit, written against the canonical ABI. A list is a pointer and a length.

// A `column` in memory. Its first 8 bytes are the feature's name.
const TYPICAL = 8;
const WEIGHT = 10;
const READINGS = 12;
const COLUMN_BYTES = 20;

/** Hundredths of a weight times thousandths of a reading. */
const POINT = 100_000;

/** `score(pool, memory)`, flattened. A list is returned as the address of its pointer and length. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- the ABI fixes the parameters
export function score(ideas: u32, columns: usize, count: u32, memory: usize, memoryBytes: u32): usize {
  const scores = heap.alloc(ideas);
  for (let idea: u32 = 0; idea < ideas; idea++) {
    store<i8>(scores + idea, points(weighted(columns, count, idea)));
  }
  const list = heap.alloc(8);
  store<usize>(list, scores);
  store<u32>(list + 4, ideas);
  return list;
}

/** The host calls this to place arguments. Every job has a fresh instance, so nothing is ever freed. */
export function cabi_realloc(old: usize, _oldBytes: usize, _alignment: usize, bytes: usize): usize {
  // The heap aligns to 16, which is more than any type asks for.
  return old ? heap.realloc(old, bytes) : heap.alloc(bytes);
}

function weighted(columns: usize, count: u32, idea: u32): i32 {
  let sum = 0;
  for (let column = columns; column < columns + count * COLUMN_BYTES; column += COLUMN_BYTES) {
    const weight: i32 = load<i16>(column, WEIGHT);
    if (weight == 0) continue;
    const reading: i32 = load<i16>(load<usize>(column, READINGS) + 2 * idea);
    sum += weight * (reading - load<i16>(column, TYPICAL));
  }
  return sum;
}

/** Rounds with halves away from zero, and clamps. */
function points(sum: i32): i32 {
  const size = min((abs(sum) + POINT / 2) / POINT, 10);
  return sum < 0 ? -size : size;
}
