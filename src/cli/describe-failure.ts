import { describePlace } from '../science/formats/findings.js';
import type { Place } from '../science/input-error.js';

const MAX_PLACES_SHOWN = 10;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file or folder',
  EACCES: 'Permission is denied for',
  EEXIST: 'A file is in the way of the folder',
  ENOTDIR: 'A file is in the way of the folder',
};

/** The one message of a failed command: the cause, and the other lines of a file that are at fault. */
export function describeFailure(error: unknown): string {
  const { message, code = '', path, places = [] } = error as NodeJS.ErrnoException & { places?: Place[] };
  if (path && code in FILE_ERRORS) return `sightline: ${FILE_ERRORS[code]}: ${path}`;
  const others = places.filter((place) => place.line !== undefined).slice(1, MAX_PLACES_SHOWN);
  return [`sightline: ${message}`, ...others.map((place) => `  ${describePlace(place)}`)].join('\n');
}

/** Says which file or setting a failure is about. */
export async function about<Result>(subject: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    (error as Error).message = `${subject}: ${(error as Error).message}`;
    throw error;
  }
}
