import { Injectable, type ArgumentMetadata, type PipeTransform } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { notFound } from '../errors/problem.js';
import { requireStorable, validateInput, type Shape } from './validate-input.js';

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
    return validateInput(shape, type === 'query' ? withTypes(shape, value as object) : (value ?? {}));
  }
}

/** A query string holds only text, and cannot tell a list of one from a single value. */
function withTypes(shape: Shape, query: object): object {
  const entries = Object.entries(query).map(([key, text]: [string, unknown]) => {
    const type: unknown = Reflect.getMetadata('design:type', shape.prototype as object, key);
    if (type === Array) return [key, [text].flat()] as const;
    return [key, type === Number && /^-?\d+(\.\d+)?$/.test(String(text)) ? Number(text) : text] as const;
  });
  return Object.fromEntries(entries);
}

/** Text that is not an id names nothing. */
export const idPipe: PipeTransform<string, string> = {
  transform: (id, { data }) => (isUUID(id) ? id : notFound(`${data} "${id}"`)),
};
