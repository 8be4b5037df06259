import { distance } from 'fastest-levenshtein';

/** The one spelling of a header or an attribute: `Age Group`, `age-group` and `AGE_GROUP` are all `age_group`. */
export function canonicalName(name: string): string {
  return name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');
}

/** A sentence to append to an error about an unknown name, or nothing when no known name is near it. */
export function didYouMean(name: string, known: Iterable<string>): string {
  let nearest: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}

/** Orders by code unit. A locale's order differs between machines, and results must not. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
