import type { AnalysisDefinition } from '../../science/learn/definition.js';

export function definitionOf({ definition }: { definition: unknown }): AnalysisDefinition {
  return definition as AnalysisDefinition;
}

/** The id of the study that is an analysis's hold-out cohort, if one is. */
export function holdoutStudyOf({ holdout }: AnalysisDefinition): string | null {
  return holdout && 'study' in holdout ? holdout.study : null;
}

/** For a run that nobody asked for, and so nobody with a right to the other study. */
export function withinOwnStudy(definition: AnalysisDefinition): AnalysisDefinition {
  return holdoutStudyOf(definition) === null ? definition : { ...definition, holdout: null };
}
