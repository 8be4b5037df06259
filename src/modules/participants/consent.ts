// The rules of consent, for what comes in and for what goes out. Every query of personal data uses one of them.
import type { Prisma } from '../../generated/prisma/client.js';
import type { ConsentScope, Stream } from '../../generated/prisma/enums.js';
import type { Transaction } from '../../platform/database/database.js';
import { digestOf } from '../../platform/hash.js';
import { groupBy } from '../../science/collections.js';

export const SCOPE_OF_STREAM: Record<Stream, ConsentScope> = { fixations: 'gaze', events: 'events' };

/** With no scope, any consent will do. */
export function consenting(scope?: ConsentScope): Prisma.ParticipantWhereInput {
  return { consents: { some: scope ? { scopes: { has: scope } } : {} } };
}

export function usableRecordings(studyId: string, scope?: ConsentScope): Prisma.RecordingWhereInput {
  return { studyId, participant: consenting(scope) };
}

export function usableChunks(studyId: string, stream: Stream): Prisma.ChunkWhereInput {
  return { stream, recording: usableRecordings(studyId, SCOPE_OF_STREAM[stream]) };
}

export function scopesOf(consents: { scopes: ConsentScope[] }[]): Set<ConsentScope> {
  return new Set(consents.flatMap((consent) => consent.scopes));
}

/** Why data may not enter for someone with these scopes, or null where it may. */
export function consentRefusal(code: string, held: Set<ConsentScope>, needed?: ConsentScope): string | null {
  if (held.size === 0) return `Participant "${code}" has no consent on record.`;
  return needed && !held.has(needed) ? `The consent of participant "${code}" does not cover "${needed}".` : null;
}

/** What runs, features and predictions rest on. */
const SCOPES_LEARNED_FROM: ConsentScope[] = ['training', 'gaze'];

/** Whether what was learned under the scopes `before` may not be kept under those `after`. */
export function endsLearning(before: Set<ConsentScope>, after: Set<ConsentScope>): boolean {
  return (
    before.size > 0 && (after.size === 0 || SCOPES_LEARNED_FROM.some((scope) => before.has(scope) && !after.has(scope)))
  );
}

export async function scopesInStudy(tx: Transaction, studyId: string): Promise<Map<string, Set<ConsentScope>>> {
  const consents = await tx.consent.findMany({
    where: { participant: { studyId } },
    select: { participantId: true, scopes: true },
  });
  return new Map([...groupBy(consents, (consent) => consent.participantId)].map(([id, own]) => [id, scopesOf(own)]));
}

export function tombstoneOf(studyId: string, code: string): { studyId: string; codeHash: string } {
  return { studyId, codeHash: digestOf(studyId, code) };
}

export async function withdrawnAmong(tx: Transaction, studyId: string, codes: string[]): Promise<Set<string>> {
  const tombstones = new Set((await tx.tombstone.findMany({ where: { studyId } })).map((row) => row.codeHash));
  return new Set(codes.filter((code) => tombstones.has(tombstoneOf(studyId, code).codeHash)));
}
