const { abs, max, min, sqrt } = Math;

/** Returns the value at `point`, and writes the gradient there into `gradient`. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const MAX_ITERATIONS = 2000;
const MAX_HALVINGS = 40;
const SUFFICIENT_DECREASE = 1e-4;
/** Near the minimum a step gains less than the value's rounding error, and must not be refused for that. */
const ROUNDING_SHARE = 1e-13;

/** Minimises a smooth convex function from the origin, until no part of the gradient exceeds `tolerance`. */
export function minimise(objective: Objective, size: number, tolerance: number): Float64Array {
  return descend(objective, size, {
    memory: 20,
    firstScale: (gradient) => 1 / sqrt(dot(gradient, 0, gradient)),
    isDone: (gradient) => largestMagnitude(gradient) <= tolerance,
  });
}

/** Given the value so far, how little the next step may promise to gain for the search to end. */
export type NegligibleGain = (value: number) => number;

/** The same for a function whose Hessian is roughly the identity. */
export function minimisePreconditioned(objective: Objective, size: number, negligible: NegligibleGain): Float64Array {
  return descend(objective, size, {
    memory: min(size, 12),
    firstScale: () => 1,
    isDone: (_, slope, value) => slope / 2 <= negligible(value),
  });
}

interface Strategy {
  /** How many steps the curvature is judged from. */
  memory: number;
  /** The multiple of the gradient to step by while no curvature is known. */
  firstScale(gradient: Float64Array): number;
  isDone(gradient: Float64Array, slope: number, value: number): boolean;
}

/** Limited-memory BFGS with backtracking (Nocedal and Wright, 2006, algorithms 7.4 and 3.1). */
function descend(objective: Objective, size: number, strategy: Strategy): Float64Array {
  let point = new Float64Array(size);
  let gradient = new Float64Array(size);
  let nextPoint = new Float64Array(size);
  let nextGradient = new Float64Array(size);
  const curvature = new Curvature(size, strategy);
  let value = objective(point, gradient);

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const uphill = curvature.newtonStep(gradient);
    const slope = dot(gradient, 0, uphill);
    if (strategy.isDone(gradient, slope, value)) break;
    const allowance = ROUNDING_SHARE * abs(value);
    for (let halvings = 0, length = 1; ; halvings++, length /= 2) {
      if (halvings > MAX_HALVINGS) return point;
      for (let i = 0; i < size; i++) nextPoint[i] = point[i] - length * uphill[i];
      const nextValue = objective(nextPoint, nextGradient);
      if (nextValue <= value - SUFFICIENT_DECREASE * length * slope + allowance) {
        value = nextValue;
        break;
      }
    }
    curvature.remember(point, nextPoint, gradient, nextGradient);
    [point, nextPoint] = [nextPoint, point];
    [gradient, nextGradient] = [nextGradient, gradient];
  }
  return point;
}

/** The inverse Hessian, as implied by the latest steps and the change in the gradient over each, kept in a ring. */
class Curvature {
  private readonly steps: Float64Array;
  private readonly changes: Float64Array;
  private readonly result: Float64Array;
  private readonly products: number[] = [];
  private readonly shares: number[] = [];
  private count = 0;
  private scale = 1;

  constructor(
    private readonly size: number,
    private readonly strategy: Strategy,
  ) {
    this.steps = new Float64Array(strategy.memory * size);
    this.changes = new Float64Array(strategy.memory * size);
    this.result = new Float64Array(size);
  }

  remember(from: Float64Array, to: Float64Array, gradientFrom: Float64Array, gradientTo: Float64Array): void {
    const { size, steps, changes } = this;
    const slot = this.count % this.strategy.memory;
    let product = 0;
    let squaredChange = 0;
    for (let i = 0; i < size; i++) {
      const step = (steps[slot * size + i] = to[i] - from[i]);
      const change = (changes[slot * size + i] = gradientTo[i] - gradientFrom[i]);
      product += step * change;
      squaredChange += change * change;
    }
    this.products[slot] = product;
    this.shares[slot] = 0;
    this.scale = product / squaredChange;
    // Only rounding makes a convex function look flat or concave, and then the memory is worthless.
    this.count = product > 0 ? this.count + 1 : 0;
  }

  /** The inverse Hessian times the gradient, valid until the next call. */
  newtonStep(gradient: Float64Array): Float64Array {
    const { size, steps, changes, products, shares, result, count } = this;
    const { memory } = this.strategy;
    const oldest = max(0, count - memory);
    result.set(gradient);
    for (let step = count - 1; step >= oldest; step--) {
      const slot = step % memory;
      shares[slot] = dot(steps, slot * size, result) / products[slot];
      addMultiple(result, -shares[slot], changes, slot * size);
    }
    const scale = count > 0 ? this.scale : this.strategy.firstScale(gradient);
    for (let i = 0; i < size; i++) result[i] *= scale;
    for (let step = oldest; step < count; step++) {
      const slot = step % memory;
      addMultiple(result, shares[slot] - dot(changes, slot * size, result) / products[slot], steps, slot * size);
    }
    return result;
  }
}

function dot(source: Float64Array, start: number, vector: Float64Array): number {
  let total = 0;
  for (let i = 0; i < vector.length; i++) total += source[start + i] * vector[i];
  return total;
}

function addMultiple(vector: Float64Array, factor: number, source: Float64Array, start: number): void {
  for (let i = 0; i < vector.length; i++) vector[i] += factor * source[start + i];
}

function largestMagnitude(vector: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) largest = max(largest, abs(vector[i]));
  return largest;
}
