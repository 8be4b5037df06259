import type { StudyState } from '../../generated/prisma/enums.js';
import { today } from '../calendar.js';
import { Problem } from '../errors/problem.js';

export interface StudyLife {
  state: StudyState;
  retainUntil: string | null;
}

export function isPastRetention({ state, retainUntil }: StudyLife): boolean {
  return state === 'open' && retainUntil !== null && retainUntil < today();
}

export function refuseIfLocked(study: StudyLife): void {
  if (study.state === 'closing') throw new Problem('study-locked', 'The study is being closed.');
  if (isPastRetention(study)) {
    throw new Problem(
      'study-locked',
      `The study's retention date, ${study.retainUntil}, has passed. A coordinator must close it, or move the date.`,
    );
  }
}

export function refuseIfClosed({ state }: Pick<StudyLife, 'state'>): void {
  if (state === 'closed') throw new Problem('study-closed', 'The study is closed, and its data no longer changes.');
}
