/** In a table of labels, the annotator whose labels are the settled ones. */
export const ADJUDICATOR = 'adjudicated';

export type GoldRule = 'unanimous' | 'majority';

export interface Gold {
  value: string | null;
  basis: 'adjudicated' | 'unanimous' | 'majority' | 'disputed';
}

export interface ItemLabels {
  values: readonly string[];
  adjudicated?: string | null;
  rule: GoldRule;
}

/** The adjudicated value, else the one that all gave, else under the majority rule the one that over half gave. */
export function goldOf({ values, adjudicated, rule }: ItemLabels): Gold {
  if (adjudicated != null) return { value: adjudicated, basis: 'adjudicated' };
  const votes = new Map<string, number>();
  for (const value of values) votes.set(value, (votes.get(value) ?? 0) + 1);
  for (const [value, count] of votes) {
    if (count === values.length) return { value, basis: 'unanimous' };
    if (rule === 'majority' && count > values.length / 2) return { value, basis: 'majority' };
  }
  return { value: null, basis: 'disputed' };
}
