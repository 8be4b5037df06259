import { Choice, Integer, Nested, Output, Text } from '../api/fields.js';
import { CATALOGUE, type ProblemCode } from './catalogue.js';
import type { Problem } from './problem.js';

@Output('One fault, and where it is.')
export class Place {
  @Text('What is wrong there.') message!: string;
  @Text('The file.', { optional: true }) file?: string;
  @Integer('The line of the file, from 1.', { optional: true }) line?: number;
  @Text("The column's header.", { optional: true }) column?: string;
  @Text('The value at fault.', { optional: true }) value?: string;
  @Text('The field of the request.', { optional: true }) field?: string;
}

@Output('Why a request failed, as RFC 9457 problem details.')
export class ProblemDetails {
  @Text('A URI for the kind of problem.') type!: string;
  @Choice(Object.keys(CATALOGUE), 'The stable code of the kind of problem.') code!: ProblemCode;
  @Text('The kind of problem, in words.') title!: string;
  @Integer('The HTTP status.') status!: number;
  @Text('The cause, and what to do about it.') detail!: string;
  @Nested(() => Place, 'The places at fault.', { list: true }) places!: Place[];
}

export function toDetails({ code, message, places }: Problem): ProblemDetails {
  return { type: `urn:sightline:problem:${code}`, code, ...CATALOGUE[code], detail: message, places };
}
