import type { Ranks } from './ranks.js';

const { clz32 } = Math;

/**
 * Sorts rows by rank without comparing them: it sets a bit for each rank and reads the bits back. A second level of bits
 * says which words of the first are in use, so that few rows among many cost little.
 */
export class RankSorter {
  /** These two begin with the result of the last sort. */
  readonly sortedRows: Int32Array;
  readonly sortedRanks: Int32Array;
  private readonly rankBits: Int32Array;
  private readonly wordBits: Int32Array;
  /** These two link the items of each rank into a list, which −1 ends. */
  private readonly firstOfRank: Int32Array;
  private readonly nextTied: Int32Array;

  constructor(private readonly ranks: Ranks) {
    const { rowCount } = ranks;
    this.sortedRows = new Int32Array(rowCount);
    this.sortedRanks = new Int32Array(rowCount);
    this.rankBits = new Int32Array((rowCount >>> 5) + 1);
    this.wordBits = new Int32Array((rowCount >>> 10) + 1);
    this.firstOfRank = new Int32Array(rowCount).fill(-1);
    this.nextTied = new Int32Array(rowCount);
  }

  sort(column: number, rows: Int32Array, start: number, end: number): void {
    this.mark(column, rows, start, end);
    this.readBack(rows);
  }

  private mark(column: number, rows: Int32Array, start: number, end: number): void {
    const { rankBits, wordBits, firstOfRank, nextTied } = this;
    const { columnCount, values } = this.ranks;
    for (let i = start; i < end; i++) {
      const rank = values[rows[i] * columnCount + column];
      nextTied[i] = firstOfRank[rank];
      firstOfRank[rank] = i;
      rankBits[rank >>> 5] |= 1 << (rank & 31);
      wordBits[rank >>> 10] |= 1 << ((rank >>> 5) & 31);
    }
  }

  /** Clears the marks as it goes. */
  private readBack(rows: Int32Array): void {
    const { rankBits, wordBits, firstOfRank, nextTied, sortedRows, sortedRanks } = this;
    let count = 0;
    for (let group = 0; group < wordBits.length; group++) {
      for (let words = wordBits[group]; words !== 0; words &= (words - 1) | 0) {
        const word = (group << 5) | lowestBit(words);
        for (let bits = rankBits[word]; bits !== 0; bits &= (bits - 1) | 0) {
          const rank = (word << 5) | lowestBit(bits);
          for (let i = firstOfRank[rank]; i >= 0; i = nextTied[i]) {
            sortedRows[count] = rows[i];
            sortedRanks[count++] = rank;
          }
          firstOfRank[rank] = -1;
        }
        rankBits[word] = 0;
      }
      wordBits[group] = 0;
    }
  }
}

function lowestBit(bits: number): number {
  return 31 - clz32(bits & ~((bits - 1) | 0));
}
