import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, toPage, type PageRequest } from '../../platform/api/pages.js';
import { refuseInput } from '../../platform/api/validate-input.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { changeStudy, Database, type Transaction } from '../../platform/database/database.js';
import { saveByApi, type AttributeChanges } from '../../platform/database/save-by-api.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { looksLikeIdentity } from '../../science/formats/identity-columns.js';
import type { Attributes } from '../../science/formats/rows.js';
import { consenting, endsLearning, scopesOf, tombstoneOf } from './consent.js';
import { eraseParticipant, forgetDerivedData } from './erase.js';
import type * as dto from './participants.dto.js';
import { refuseIfWithdrawn, requireParticipant, WITH_CONSENTS, type ParticipantRow } from './require-participant.js';

@Injectable()
export class ParticipantsService {
  constructor(private readonly db: Database) {}

  async list(caller: Caller, page: PageRequest): Promise<dto.ParticipantPage> {
    const rows = await this.db.participant.findMany({ ...pageQuery(page, visibleTo(caller)), include: WITH_CONSENTS });
    return toPage(page, rows, toParticipant);
  }

  async get(caller: Caller, code: string): Promise<dto.Participant> {
    const row = await this.db.participant.findFirst({ where: { ...visibleTo(caller), code }, include: WITH_CONSENTS });
    return toParticipant(row ?? notFound(`participant "${code}"`));
  }

  register(caller: Caller, { code, attributes, consent }: dto.RegisterParticipant): Promise<dto.Participant> {
    const studyId = caller.studyAs('coordinator');
    refuseIdentities(attributes);
    return changeStudy(this.db, studyId, async (tx) => {
      await refuseIfWithdrawn(tx, studyId, code);
      if (await tx.participant.findFirst({ where: { studyId, code } })) {
        throw new Problem('already-exists', `There is already a participant "${code}".`);
      }
      const { id } = await saveByApi(tx, 'Participant', { studyId, code }, { attributes });
      await audit(tx, caller, 'participant.register', id);
      if (consent) await addConsent(tx, caller, id, consent);
      return toParticipant(await requireParticipant(tx, studyId, code));
    });
  }

  setAttributes(caller: Caller, code: string, { attributes }: dto.SetAttributes): Promise<dto.Participant> {
    const studyId = caller.studyAs('coordinator');
    refuseIdentities(attributes);
    return changeStudy(this.db, studyId, async (tx) => {
      const { id, consents } = await requireParticipant(tx, studyId, code);
      await audit(tx, caller, 'participant.update', id);
      return toParticipant({ ...(await saveByApi(tx, 'Participant', { studyId, code }, { attributes })), consents });
    });
  }

  /** It takes the place of earlier consents, so that a narrower one is honoured. */
  recordConsent(caller: Caller, code: string, input: dto.RecordConsent): Promise<dto.Participant> {
    const studyId = caller.studyAs('coordinator');
    return changeStudy(this.db, studyId, async (tx) => {
      const { id, consents } = await requireParticipant(tx, studyId, code);
      await tx.consent.deleteMany({ where: { participantId: id } });
      await addConsent(tx, caller, id, input);
      if (endsLearning(scopesOf(consents), new Set(input.scopes))) await forgetDerivedData(tx, studyId, [id]);
      return toParticipant(await requireParticipant(tx, studyId, code));
    });
  }

  async withdraw(caller: Caller, { participant: code }: dto.Withdraw): Promise<dto.Withdrawal> {
    const studyId = caller.studyAs('coordinator');
    const tombstone = tombstoneOf(studyId, code);
    const earlier = await this.db.tombstone.findFirst({ where: tombstone });
    if (earlier) return { known: earlier.known, modelsRetired: 0 };
    return changeStudy(this.db, studyId, async (tx) => {
      const participant = await tx.participant.findFirst({ where: { studyId, code } });
      const known = participant !== null;
      await tx.tombstone.createMany({ data: [{ ...tombstone, known }], skipDuplicates: true });
      const modelsRetired = participant ? await eraseParticipant(tx, studyId, participant.id, code) : 0;
      await audit(tx, caller, 'participant.withdraw', participant?.id ?? null, { modelsRetired });
      return { known, modelsRetired };
    });
  }
}

/** A coordinator sees the whole roster, and an analyst only those who have consented. */
function visibleTo(caller: Caller): Prisma.ParticipantWhereInput {
  return { studyId: caller.studyAs(...RESEARCHERS), ...(caller.role !== 'coordinator' && consenting()) };
}

function refuseIdentities(attributes: AttributeChanges = {}): void {
  const name = Object.keys(attributes).find((name) => attributes[name] !== null && looksLikeIdentity(name));
  if (name)
    refuseInput(`attributes.${name}`, 'looks like an identity, and analysts see attributes. If it is none, rename it.');
}

async function addConsent(
  tx: Transaction,
  caller: Caller,
  participantId: string,
  consent: dto.RecordConsent,
): Promise<void> {
  const scopes = [...new Set(consent.scopes)];
  await tx.consent.create({ data: { participantId, scopes, obtainedElsewhere: consent.obtainedElsewhere } });
  await audit(tx, caller, 'consent.record', participantId, { scopes: scopes.join(' ') });
}

function toParticipant({ id, studyId, code, attributes, consents }: ParticipantRow): dto.Participant {
  return {
    id,
    studyId,
    code,
    attributes: attributes as Attributes,
    consents: consents.map(({ id, scopes, obtainedElsewhere, recordedAt }) => ({
      id,
      scopes,
      obtainedElsewhere,
      recordedAt,
    })),
  };
}
