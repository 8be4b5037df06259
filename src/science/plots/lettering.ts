export const FONT_PX = 13;
export const SMALL_FONT_PX = 11;

const MAX_CHARACTERS = 300;

/** In ems of DejaVu Sans, rounded up. The fonts that stand in for it are narrower. */
const WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ ',./:;IJijl|]/, 0.32],
  [/[!()[\]frt-]/, 0.4],
  [/[%@MWmw]/, 1],
  [/[a-z\d]/, 0.64],
  [/[ -~]/, 0.8],
  [/(?![жмфшщыюæœ])\p{Ll}/u, 0.68],
];
const WIDEST = 1.1;

const NUMBERS = new Intl.NumberFormat('en', { maximumSignificantDigits: 10 });

export function textWidth(words: string, fontPx = FONT_PX): number {
  let ems = 0;
  for (const character of words) ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? WIDEST;
  return ems * fontPx;
}

/** Cuts out the middle, since addresses and codes differ at their ends. */
export function shortened(words: string, maxWidthPx: number, fontPx = FONT_PX): string {
  if (words.length <= MAX_CHARACTERS && textWidth(words, fontPx) <= maxWidthPx) return words;
  const halfPx = (maxWidthPx - textWidth('…', fontPx)) / 2;
  const fitting = (characters: string[]): string[] => {
    let usedPx = 0;
    return characters.filter((character) => (usedPx += textWidth(character, fontPx)) <= halfPx);
  };
  const head = fitting([...words.slice(0, MAX_CHARACTERS / 2)]);
  const tail = fitting([...words.slice(-MAX_CHARACTERS / 2)].reverse()).reverse();
  return `${head.join('')}…${tail.join('')}`;
}

export function wrapped(sentences: string, maxWidthPx: number, fontPx: number): string[] {
  const lines: string[] = [];
  for (const word of sentences.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, fontPx) <= maxWidthPx) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export function numeral(value: number): string {
  return NUMBERS.format(value);
}
