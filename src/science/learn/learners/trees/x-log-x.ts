const { LN2, log } = Math;

const STEPS = 1024;
const EXPONENT_BIAS = 1023;
const LOG_OF_STEP = Float64Array.from({ length: STEPS }, (_, step) => log(1 + step / STEPS));
const POWER_OF_TWO = Float64Array.from({ length: 2048 }, (_, exponent) => 2 ** (exponent - EXPONENT_BIAS));
const bits = new DataView(new ArrayBuffer(8));

/**
 * x ln x, and 0 where x is all but 0, or below it by rounding. Calls to `Math.log` would take most of an entropy tree's
 * time. This looks up the logarithm of x's leading bits, and a short series adds the rest to a double's precision.
 */
export function xLogX(x: number): number {
  if (x < 1e-300) return 0;
  bits.setFloat64(0, x, true);
  const leading = bits.getInt32(4, true);
  const exponent = leading >> 20;
  const step = (leading >> 10) & (STEPS - 1);
  const rest = x / (POWER_OF_TWO[exponent] * (1 + step / STEPS)) - 1;
  const series = rest * (1 - rest * (1 / 2 - rest * (1 / 3 - rest / 4)));
  return x * ((exponent - EXPONENT_BIAS) * LN2 + LOG_OF_STEP[step] + series);
}
