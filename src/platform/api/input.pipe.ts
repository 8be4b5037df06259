import { Injectable, type ArgumentMetadata, type PipeTransform } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { notFound } from '../errors/problem.js';
import { ARGUMENTS } from './fields.js';
import { keysOf, requireStorable, validateInput, type Shape } from './validate-input.js';

/** Validates every body, query string and GraphQL argument against its class. */
@Injectable()
export class InputPipe implements PipeTransform {
  transform(value: unknown, { type, metatype, data }: ArgumentMetadata): unknown {
    if (type === 'custom') return value;
    if (metatype === String) {
      requireStorable(value, data ?? '');
      return value;
    }
    const shape = metatype as Shape;
    if (type === 'query') return validateInput(shape, withTypes(shape, value as object));
    return validateInput(
      shape,
      Reflect.hasOwnMetadata(ARGUMENTS, shape) ? ownArguments(shape, value as object) : (value ?? {}),
    );
  }
}

/** Nest hands over all of a field's arguments, and GraphQL has refused unknown ones already. */
function ownArguments(shape: Shape, all: object): object {
  const own = keysOf(shape);
  return Object.fromEntries(Object.entries(all).filter(([name]) => own.has(name)));
}

/** A query string holds only text, and cannot tell a list of one from a single value. */
function withTypes(shape: Shape, query: object): object {
  const entries = Object.entries(query).map(([key, text]: [string, unknown]) => {
    const type: unknown = Reflect.getMetadata('design:type', shape.prototype as object, key);
    if (type === Array) return [key, [text].flat()] as const;
    if (type === Boolean) return [key, text === 'true' || (text !== 'false' && text)] as const;
    return [key, type === Number && /^-?\d+(\.\d+)?$/.test(String(text)) ? Number(text) : text] as const;
  });
  return Object.fromEntries(entries);
}

/** Text that is not an id names nothing. */
export const idPipe: PipeTransform<string, string> = {
  transform: (id, { data }) => (isUUID(id) ? id : notFound(`${data} "${id}"`)),
};
