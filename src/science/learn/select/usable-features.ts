import type { Candidates } from './selector.js';

/** The features that could tell one row from another. Where none can, the first that has a column stands in. */
export function usableFeatures({ inputs, columnsOfFeature }: Candidates): number[] {
  const { rowCount, columnCount, values } = inputs;
  const varies = (column: number): boolean => {
    for (let row = 1; row < rowCount; row++) if (values[row * columnCount + column] !== values[column]) return true;
    return false;
  };
  const usable = [...columnsOfFeature.keys()].filter((feature) => columnsOfFeature[feature].some(varies));
  return usable.length > 0 ? usable : [columnsOfFeature.findIndex((columns) => columns.length > 0)];
}
