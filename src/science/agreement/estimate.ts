import type { Interval } from './types.js';

const Z_95 = 1.959963984540054;
const BANDS = ['slight', 'fair', 'moderate', 'substantial', 'almost perfect'];

export interface Estimate {
  value: number;
  interval: Interval | null;
}

/** Landis and Koch (1977), whose bands are given to two decimals. */
export function strengthOf(kappa: number): string {
  const hundredths = Math.round(kappa * 100);
  return hundredths < 0 ? 'poor' : BANDS[Math.max(0, Math.ceil(hundredths / 20) - 1)];
}

export function intervalOf(value: number, variance: number, varianceByChance = 0): Interval {
  const standardError = Math.sqrt(variance);
  const z = varianceByChance > 0 ? value / Math.sqrt(varianceByChance) : null;
  const pValue = z === null ? null : bothTails(Math.abs(z));
  return { low: value - Z_95 * standardError, high: value + Z_95 * standardError, standardError, z, pValue };
}

/** Of the normal distribution: by its power series near the middle, and by Laplace's continued fraction far out. */
function bothTails(z: number): number {
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z < 3) {
    let series = 0;
    for (let term = z, odd = 3; series + term > series; term *= (z * z) / odd, odd += 2) series += term;
    return 1 - 2 * density * series;
  }
  let fraction = z;
  for (let depth = 60; depth > 0; depth--) fraction = z + depth / fraction;
  return (2 * density) / fraction;
}
