import type { Area } from './area.js';

/** What pages have in common: a result by its rank, all adverts as one, and the side as one. */
export interface PagePart {
  /** `result 1`, `result 2` and so on, `adverts` or `side`. */
  area: string;
  kind: 'advert' | 'result' | 'side';
  rank: number | null;
}

const KIND_ORDER = ['advert', 'result', 'side'];

/** By AOI name. Results with no rank are numbered from the top of the page, after any that have one. */
export function pagePartsOf(areas: readonly Area[]): Map<string, PagePart> {
  let lastRank = areas.reduce((last, { kind, rank }) => (kind === 'result' ? Math.max(last, rank ?? 0) : last), 0);
  const parts = new Map<string, PagePart>();
  for (const { name, kind, rank: givenRank } of areas.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    if (kind === 'advert') parts.set(name, { area: 'adverts', kind, rank: null });
    if (kind === 'side') parts.set(name, { area: 'side', kind, rank: null });
    if (kind !== 'result') continue;
    const rank = givenRank ?? ++lastRank;
    parts.set(name, { area: `result ${rank}`, kind, rank });
  }
  return parts;
}

/** The adverts, the results by rank, and the side. */
export function inPageOrder(a: PagePart, b: PagePart): number {
  return KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || (a.rank ?? 0) - (b.rank ?? 0);
}
