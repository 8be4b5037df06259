import { Problem } from '../../platform/errors/problem.js';

const MAX_NAMES_SHOWN = 10;

export function refuseMissing(field: string, message: string): never {
  throw new Problem('missing-features', message, [{ field, message }]);
}

export function refuseEnded(checkpointS: number): never {
  return refuseMissing(
    'checkpointS',
    `This model is for recordings that are still running after ${checkpointS} s, and this one is not.`,
  );
}

export function namesShown(names: string[]): string {
  const rest = names.length - MAX_NAMES_SHOWN;
  return names.slice(0, MAX_NAMES_SHOWN).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
