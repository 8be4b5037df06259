const { cos, floor, imul, log, PI, sqrt } = Math;

const TWO_TO_32 = 2 ** 32;

export interface Random {
  /** Uniform, from 0 up to but not including 1. */
  next(): number;
  /** Mean 0 and SD 1. */
  normal(): number;
  /** A whole number from 0 to `below` − 1. */
  int(below: number): number;
  /** A copy in a random order. */
  shuffled<T>(items: readonly T[]): T[];
}

/**
 * Doty-Humphrey's sfc32. Each list of whole numbers starts an unrelated stream, so a piece of work can be seeded from
 * its place in a run rather than from whatever ran before it. Not for secrets.
 */
export function createRandom(...seedParts: number[]): Random {
  let [a, b, c] = [1, 2, 3].map((lane) => hash(lane, seedParts));
  let counter = 1;

  const next = (): number => {
    const result = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / TWO_TO_32;
  };
  const int = (below: number): number => floor(next() * below);

  return {
    next,
    int,
    normal: () => sqrt(-2 * log(1 - next())) * cos(2 * PI * next()),
    shuffled(items) {
      const copy = [...items];
      for (let i = copy.length - 1; i > 0; i--) {
        const j = int(i + 1);
        [copy[i], copy[j]] = [copy[j], copy[i]];
      }
      return copy;
    },
  };
}

function hash(lane: number, parts: number[]): number {
  let state = scramble(lane);
  for (const part of parts) state = scramble(scramble(state ^ part) ^ floor(part / TWO_TO_32));
  return state;
}

/** MurmurHash3's finaliser, after an offset that keeps 0 from mapping to itself. */
function scramble(word: number): number {
  let bits = (word + 0x9e3779b9) | 0;
  bits = imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
