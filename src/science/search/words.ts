/** Before Node 22 the segmenter's time grows with the square of a text's length, so it is given short pieces. */
const PIECES = /.{1,1000}(?:\s|$)|.{1,1000}/gsu;

/** Gives a text's word-like segments, lower-cased by the locale's rules: in Turkish, I becomes ı. */
export function wordSplitter(locale: string): (text: string) => string[] {
  const segmenter = new Intl.Segmenter([locale, 'en'], { granularity: 'word' });
  return (text) => {
    const words: string[] = [];
    for (const piece of text.normalize().toLocaleLowerCase(locale).match(PIECES) ?? []) {
      for (const { segment, isWordLike } of segmenter.segment(piece)) if (isWordLike) words.push(segment);
    }
    return words;
  };
}

export function sameWords(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((word, i) => word === b[i]);
}

/** The share of all the distinct words that only one side has. Null where neither has any. */
export function jaccardDistance(a: readonly string[], b: readonly string[]): number | null {
  return distanceFrom(a)(b);
}

/** `jaccardDistance`, for comparing many texts with one that may be long. */
export function distanceFrom(words: readonly string[]): (others: readonly string[]) => number | null {
  const known = new Set(words);
  return (others) => {
    const distinct = new Set(others);
    let shared = 0;
    for (const word of distinct) if (known.has(word)) shared++;
    const all = known.size + distinct.size - shared;
    return all === 0 ? null : (all - shared) / all;
  };
}
