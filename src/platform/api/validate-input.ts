import { getMetadataStorage, validateSync } from 'class-validator';
import type { Place } from '../../science/input-error.js';
import { didYouMean } from '../../science/names.js';
import { Problem, refuseInput } from '../errors/problem.js';

export type Shape<Instance extends object = object> = new () => Instance;

const MAX_NESTING = 16;
const MAX_PLACES = 20;
// PostgreSQL stores neither a NUL nor half of a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

const nestedShapes = new WeakMap<object, Map<string, () => Shape>>();

/** Has `validateInput` check a property against its own class. */
export function NestedShape(shape: () => Shape): PropertyDecorator {
  return (prototype, property) => {
    const shapes = nestedShapes.get(prototype) ?? new Map<string, () => Shape>();
    nestedShapes.set(prototype, shapes.set(property as string, shape));
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function requireStorable(value: unknown, field: string, depth = 0): void {
  if (typeof value === 'string' && UNSTORABLE.test(value)) refuseInput(field, 'holds a NUL or a broken character.');
  if (typeof value === 'number' && !Number.isFinite(value)) refuseInput(field, 'holds a number that is not finite.');
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_NESTING) refuseInput(field, `is nested more than ${MAX_NESTING} deep.`);
  for (const [key, inner] of Object.entries(value)) {
    requireStorable(key, field, depth);
    requireStorable(inner, depth === 0 ? pathOf(field, key) : field, depth + 1);
  }
}

/** Checks plain data against a class's class-validator rules. A null counts as absent, so defaults apply. */
export function validateInput<Instance extends object>(shape: Shape<Instance>, plain: unknown, path = ''): Instance {
  requireStorable(plain, path);
  const places: Place[] = [];
  const instance = instantiate(shape, plain, path, places);
  if (places.length === 0) return instance;
  const shown = places.slice(0, MAX_PLACES);
  throw new Problem('invalid-input', shown.map((place) => place.message).join(' '), shown);
}

function instantiate<Instance extends object>(
  shape: Shape<Instance>,
  plain: unknown,
  path: string,
  places: Place[],
): Instance {
  const instance = new shape();
  if (!isRecord(plain)) {
    places.push({ field: path, message: `${path || 'The input'} must be an object of keys and values.` });
    return instance;
  }
  const known = keysOf(shape);
  for (const [key, value] of Object.entries(plain)) {
    const field = pathOf(path, key);
    if (!known.has(key)) {
      const hint = didYouMean(key, known) || ` The known keys are ${[...known].join(', ')}.`;
      places.push({ field, message: `Unknown key "${field}".${hint}` });
    } else if (value != null) {
      const nested = nestedShapeOf(instance, key);
      Object.assign(instance, { [key]: nested ? instantiate(nested, value, field, places) : value });
    }
  }
  const errors = validateSync(instance, { stopAtFirstError: true, forbidUnknownValues: false });
  for (const { property, value, constraints = {} } of errors) {
    const field = pathOf(path, property);
    const message = value === undefined ? `${property} is needed` : Object.values(constraints)[0];
    places.push({ field, message: `${message.replace(property, () => field)}.` });
  }
  return instance;
}

export function keysOf(shape: Shape): Set<string> {
  const rules = getMetadataStorage().getTargetValidationMetadatas(shape, '', true, false);
  return new Set(rules.map((rule) => rule.propertyName));
}

function nestedShapeOf(instance: object, key: string): Shape | undefined {
  const prototype = Object.getPrototypeOf(instance) as object | null;
  return prototype ? (nestedShapes.get(prototype)?.get(key)?.() ?? nestedShapeOf(prototype, key)) : undefined;
}

function pathOf(path: string, key: string): string {
  return path ? `${path}.${key}` : key;
}
