import {
  hint,
  isMapping,
  parseName,
  parsePattern,
  parseValues,
  refuse,
  requireKnownKeys,
} from './definition-checks.js';
import { LEARNER_NAMES } from './learners/registry.js';
import type { Scalar } from './scalars.js';
import { parseTarget, type Target } from './target-definition.js';
import { type FeatureSets, QUESTIONNAIRE_NAMESPACES } from './value-names.js';

export type { FeatureSets, Scalar };

const KEYS = ['target', 'features', 'where', 'learners', 'balance', 'permutations', 'seed', 'attempt'];
const BALANCES = ['weights', 'none'] as const;
const MAX_PERMUTATIONS = 9999;
/** A seed fits a 32-bit integer column. */
const MAX_SEED = 2 ** 31 - 1;

/** Checked, with its defaults filled in. Storage may reorder the keys of its objects, so their order means nothing. */
export interface AnalysisDefinition {
  target: Target;
  /** Sets, names and patterns, as declared. */
  features: string[];
  /** A row is kept when each of these names, or plain `task` or `participant`, has one of its values. */
  where: Record<string, Scalar[]>;
  learners: string[];
  balance: (typeof BALANCES)[number];
  permutations: number;
  seed: number;
  attempt: 'latest' | 'all' | number;
}

export interface DefinitionInput {
  target: unknown;
  features: string[];
  where?: unknown;
  learners?: string[];
  balance?: string;
  permutations?: number;
  seed?: number;
  attempt?: unknown;
}

/** Refuses all that can be seen to be wrong without the data. It accepts its own output unchanged. */
export function parseDefinition(input: DefinitionInput, featureSets: FeatureSets): AnalysisDefinition {
  requireKnownKeys(input, KEYS, '');
  return {
    target: parseTarget(input.target, featureSets),
    features: parseList(input.features, 'features', (feature, field) =>
      Object.hasOwn(featureSets, feature) || QUESTIONNAIRE_NAMESPACES.includes(feature)
        ? feature
        : parsePattern(feature, field, featureSets),
    ),
    where: parseWhere(input.where ?? {}, featureSets),
    learners: parseList(input.learners ?? ['logistic'], 'learners', (name, field) =>
      parseChoice(name, field, LEARNER_NAMES),
    ),
    balance: parseChoice(input.balance ?? 'weights', 'balance', BALANCES),
    permutations: parseWholeNumber(input.permutations ?? 199, 'permutations', MAX_PERMUTATIONS),
    seed: parseWholeNumber(input.seed ?? 1, 'seed', MAX_SEED),
    attempt: parseAttempt(input.attempt ?? 'latest'),
  };
}

function parseList(input: unknown, field: string, parseItem: (item: string, field: string) => string): string[] {
  if (!Array.isArray(input) || input.length === 0 || !input.every((item) => typeof item === 'string')) {
    refuse(field, 'Give a list of one or more names.');
  }
  return [...new Set(input.map((item, i) => parseItem(item.trim(), `${field}.${i}`)))];
}

function parseChoice<Choice extends string>(input: string, field: string, choices: readonly Choice[]): Choice {
  return (
    choices.find((choice) => choice === input) ??
    refuse(field, `"${input}" is not known.${hint(String(input), choices)}`)
  );
}

function parseWholeNumber(input: number, field: string, most: number): number {
  if (!Number.isInteger(input) || input < 0 || input > most) refuse(field, `Give a whole number from 0 to ${most}.`);
  return input;
}

function parseWhere(input: unknown, sets: FeatureSets): AnalysisDefinition['where'] {
  if (!isMapping(input)) refuse('where', 'Give names with the values to keep, as in { participant.group: [a, b] }.');
  const where: AnalysisDefinition['where'] = {};
  for (const [key, values] of Object.entries(input)) {
    const field = `where.${key}`;
    const name = key === 'task' || key === 'participant' ? key : parseName(key, field, sets);
    if (name in where) refuse(field, `"${name}" is given twice, in different spellings.`);
    where[name] = parseValues(values, field);
  }
  return where;
}

function parseAttempt(input: unknown): AnalysisDefinition['attempt'] {
  if (input === 'latest' || input === 'all') return input;
  if (typeof input === 'number' && Number.isInteger(input) && input >= 1) return input;
  return refuse('attempt', 'Give "latest", "all" or the number of an attempt, counting from 1.');
}
