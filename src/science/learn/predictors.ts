import type { Value } from '../values.js';
import { type Candidate, cannotValidate } from './candidates.js';
import type { AnalysisDefinition } from './definition.js';
import { chooseFeatures, type FeatureContext } from './feature-names.js';
import { parseProcedure, type Procedure } from './procedure-definition.js';
import { type Features, rowValues } from './rows.js';
import { namesInTarget } from './target-definition.js';
import { type Classes, classesOf, classOf, outcomesOf } from './target.js';
import { PREDICTED, predictedAnalyses } from './value-names.js';

/** A model whose prediction is a feature. It is fitted on the rows of the analysis that uses it. */
export interface Predictor extends Features, Classes {
  feature: string;
  procedure: Procedure;
}

/** What a predictor takes of one row, and its class there, or −1. */
export interface PredictorRow {
  values: Value[];
  classIndex: number;
}

/** Each predictor of an analysis, with how to read a row for it. It gets nothing that gives either target away. */
export function buildPredictors(
  definition: AnalysisDefinition,
  rows: Candidate[],
  context: FeatureContext,
): { predictor: Predictor; rowOf: (row: Candidate) => PredictorRow }[] {
  return predictedAnalyses(definition.features).map((name) => {
    const { target, features, ...settings } =
      definition.predictors?.[name] ?? cannotValidate(`There is no analysis "${name}".`);
    const own = chooseFeatures(features, namesInTarget(target), rows, { ...context, isSuspect: () => false });
    // Only this analysis's own word lets in what could give its target, or the end of the task, away.
    const { featureNames, categoryNames } = chooseFeatures(
      own.featureNames,
      namesInTarget(definition.target),
      rows,
      context,
      definition.features,
    );
    const outcomes = outcomesOf(target, rows);
    const classes = classesOf(
      target,
      outcomes.filter((outcome) => outcome !== null),
    );
    const outcomeOf = new Map(rows.map((row, i) => [row, outcomes[i]]));
    const predictor = {
      feature: `${PREDICTED}.${name}`,
      featureNames,
      categoryNames,
      ...classes,
      procedure: parseProcedure(settings),
    };
    const rowOf = (row: Candidate): PredictorRow => {
      const outcome = outcomeOf.get(row) ?? null;
      return {
        values: rowValues(predictor, row),
        classIndex: outcome === null ? -1 : classOf(target, classes, outcome),
      };
    };
    return { predictor, rowOf };
  });
}
