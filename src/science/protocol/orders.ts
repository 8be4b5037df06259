/**
 * A balanced Latin square (Williams, 1949) of 0 to `size` − 1: each comes equally often in each position, and equally
 * often straight after each other one. An odd size needs the mirror image too, and so has twice as many rows.
 */
export function balancedLatinSquare(size: number): number[][] {
  const first = Array.from({ length: size }, (_, position) =>
    position % 2 ? (position + 1) / 2 : size - position / 2,
  );
  const rows = first.map((_, shift) => first.map((item) => (item + shift) % size));
  return size % 2 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}
