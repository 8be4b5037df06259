import type { Prisma } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { Problem } from '../../platform/errors/problem.js';
import type { VisitStep } from '../../science/protocol/assign.js';
import { WITH_FORM } from '../consents/sign.js';

const WITH_VISIT = {
  study: true,
  visit: true,
  identities: true,
  signatures: { include: WITH_FORM, orderBy: [{ signedOn: 'asc' }, { id: 'asc' }] },
  responses: { include: { questionnaire: { select: { name: true } } } },
  recordings: { where: { OR: [{ open: true }, { ending: { not: null } }] }, include: { task: true } },
} satisfies Prisma.ParticipantInclude;

/** A participant, with all that tells how far they have come. Progress is read from their data, and stored nowhere else. */
export type VisitState = Prisma.ParticipantGetPayload<{ include: typeof WITH_VISIT }>;

export type TaskRecording = VisitState['recordings'][number];

export async function readVisit(tx: Transaction, participantId: string): Promise<VisitState> {
  const state = await tx.participant.findUnique({ where: { id: participantId }, include: WITH_VISIT });
  if (!state) throw new Problem('unauthenticated', 'The link no longer works.');
  return state;
}

export function stepsIn({ visit }: { visit: { steps: unknown } | null }): VisitStep[] {
  return (visit?.steps ?? []) as VisitStep[];
}

interface Deeds {
  responses: { questionnaire: { name: string }; wave: string; complete: boolean }[];
  recordings: { task: { name: string }; ending: string | null }[];
}

export function responseTo<Response extends Deeds['responses'][number]>(
  { responses }: { responses: Response[] },
  { questionnaire, wave }: { questionnaire: string; wave: string },
): Response | undefined {
  return responses.find((response) => response.questionnaire.name === questionnaire && response.wave === wave);
}

export function recordingOf({ recordings }: VisitState, { task }: { task: string }): TaskRecording | undefined {
  return recordings.find((recording) => recording.task.name === task);
}

export function isDone(deeds: Deeds, step: VisitStep): boolean {
  if ('task' in step) return deeds.recordings.some(({ task, ending }) => task.name === step.task && ending !== null);
  return responseTo(deeds, step)?.complete ?? false;
}

/** The first step that is not done, counted from 1. */
export function currentStep(state: VisitState): { number: number; step: VisitStep } | undefined {
  const steps = stepsIn(state);
  const index = steps.findIndex((step) => !isDone(state, step));
  return index < 0 ? undefined : { number: index + 1, step: steps[index] };
}

export async function markIfFinished(tx: Transaction, state: VisitState): Promise<void> {
  if (!state.visit || state.visit.finishedAt || currentStep(state)) return;
  await tx.visit.update({ where: { participantId: state.id }, data: { finishedAt: new Date() } });
}
