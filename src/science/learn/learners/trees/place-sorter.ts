const { clz32 } = Math;

/**
 * Sorts some rows' places in linear time, by setting a bit for each and reading the bits back. A second level of bits
 * says which words of the first are in use, so that few rows among many cost little.
 */
export class PlaceSorter {
  private readonly placeBits: Int32Array;
  private readonly wordBits: Int32Array;
  private readonly sorted: Int32Array;

  constructor(rowCount: number) {
    this.placeBits = new Int32Array((rowCount >>> 5) + 1);
    this.wordBits = new Int32Array((rowCount >>> 10) + 1);
    this.sorted = new Int32Array(rowCount);
  }

  /** The result begins with the places of the distinct `rows` from `start` to `end`, and lasts until the next call. */
  sort(placeOfRow: Int32Array, rows: Int32Array, start: number, end: number): Int32Array {
    const { placeBits, wordBits, sorted } = this;
    if (16 * (end - start) < wordBits.length) {
      for (let i = start; i < end; i++) sorted[i - start] = placeOfRow[rows[i]];
      return sorted.subarray(0, end - start).sort();
    }

    for (let i = start; i < end; i++) {
      const place = placeOfRow[rows[i]];
      placeBits[place >>> 5] |= 1 << (place & 31);
      wordBits[place >>> 10] |= 1 << ((place >>> 5) & 31);
    }
    let count = 0;
    for (let group = 0; group < wordBits.length; group++) {
      for (let words = wordBits[group]; words !== 0; words &= (words - 1) | 0) {
        const word = (group << 5) | lowestBit(words);
        for (let places = placeBits[word]; places !== 0; places &= (places - 1) | 0) {
          sorted[count++] = (word << 5) | lowestBit(places);
        }
        placeBits[word] = 0;
      }
      wordBits[group] = 0;
    }
    return sorted;
  }
}

function lowestBit(bits: number): number {
  return 31 - clz32(bits & ~((bits - 1) | 0));
}
