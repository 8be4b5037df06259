export interface TTest {
  t: number | null;
  df: number;
  pValue: number | null;
}

export function correctedResampledT(differences: number[], testToTrainRatio: number): TTest {
  return { t: null, df: differences.length - 1, pValue: null };
}
