const { max, min } = Math;

/** Holm's step-down adjustment, which bounds the chance of any false finding. In the order given. */
export function holm(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  ascending(pValues).forEach((index, smaller) => {
    floor = max(floor, pValues[index] * (pValues.length - smaller));
    adjusted[index] = min(floor, 1);
  });
  return adjusted;
}

/** Benjamini and Hochberg's step-up adjustment, which bounds the expected share of findings that are false. */
export function benjaminiHochberg(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let ceiling = 1;
  ascending(pValues)
    .reverse()
    .forEach((index, larger) => {
      ceiling = min(ceiling, pValues[index] * (pValues.length / (pValues.length - larger)));
      adjusted[index] = ceiling;
    });
  return adjusted;
}

/** A test that could not be made stays null, and does not count against the others. */
export function adjustDefined(pValues: (number | null)[], adjust: (pValues: number[]) => number[]): (number | null)[] {
  const adjusted = adjust(pValues.filter((pValue) => pValue !== null));
  let next = 0;
  return pValues.map((pValue) => (pValue === null ? null : adjusted[next++]));
}

function ascending(values: number[]): number[] {
  return [...values.keys()].sort((a, b) => values[a] - values[b]);
}
