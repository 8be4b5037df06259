import { MAX_ATTEMPT } from '../../limits.js';
import type { Tape } from '../tracker-format.js';
import { parseName } from './file-name.js';
import { asObject, type Sidecar, sidecarError } from './sidecar.js';

/** Says whose the file is, by Sightline's own keys or else by its name. */
export function nameRecording(tape: Tape, fileName: string, sidecar: Sidecar): void {
  const { participant, task, attempt } = 'Sightline' in sidecar ? fromOwnKeys(sidecar) : fromName(fileName);
  if (participant !== undefined) tape.participant(participant);
  if (task !== undefined) tape.trial(task, { attempt, ...('Sightline' in sidecar && { isStored: true }) });
}

interface Naming {
  participant?: string;
  task?: string;
  attempt?: number;
}

function fromOwnKeys(sidecar: Sidecar): Naming {
  const { Participant, Task, Attempt } = asObject(sidecar.Sightline);
  if (typeof Participant === 'string' && typeof Task === 'string' && isAttempt(Attempt)) {
    return { participant: Participant, task: Task, attempt: Attempt };
  }
  throw sidecarError(
    `"Sightline" in the sidecar needs a Participant and a Task as text, and an Attempt from 1 to ${MAX_ATTEMPT}. ` +
      'Export the dataset again.',
  );
}

/** The run is the attempt. Whatever else sets two files apart, such as a later session, joins the task's name. */
function fromName(fileName: string): Naming {
  const { entities } = parseName(fileName);
  const run = Number(entities.get('run') ?? 1);
  const placed = ['sub', 'task', 'recording'];
  if (isAttempt(run)) placed.push('run');
  if (/^0*1$/.test(entities.get('ses') ?? '')) placed.push('ses');
  const rest = [...entities].filter(([key]) => !placed.includes(key)).map(([key, label]) => `_${key}-${label}`);
  return {
    participant: entities.get('sub'),
    task: entities.get('task')?.concat(...rest),
    attempt: isAttempt(run) ? run : 1,
  };
}

function isAttempt(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= MAX_ATTEMPT;
}
