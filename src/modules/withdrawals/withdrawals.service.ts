import { Injectable } from '@nestjs/common';
import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import type { Caller } from '../../platform/auth/caller.js';
import { changeStudy, Database, holdStudy, readSnapshot } from '../../platform/database/database.js';
import { notFound, Problem } from '../../platform/errors/problem.js';
import { JobQueue } from '../../platform/jobs/job-queue.js';
import { toJob, type Wait } from '../../platform/jobs/job.dto.js';
import { Vault } from '../../platform/vault.js';
import { settleConsent } from '../consents/settle-consent.js';
import { markIncomplete } from '../imports/mentions.js';
import { blockParticipant } from './block.js';
import { startErasure } from './erasure.job.js';
import { drawUpReceipt, withFileNames } from './receipt.js';
import { tombstoneOf } from './tombstones.js';
import type { Receipt, Withdraw, Withdrawal, WithdrawalFilter, WithdrawalPage } from './withdrawals.dto.js';

const DETAILS = { job: true, participant: { select: { id: true, code: true } } } as const;

@Injectable()
export class WithdrawalsService {
  constructor(
    private readonly db: Database,
    private readonly vault: Vault,
    private readonly jobs: JobQueue,
  ) {}

  async list(caller: Caller, filter: WithdrawalFilter): Promise<WithdrawalPage> {
    const studyId = caller.studyAs('coordinator');
    const where = filter.participant === undefined ? { studyId } : tombstoneOf(studyId, filter.participant);
    return toPage(
      filter,
      await this.db.withdrawal.findMany({ ...pageQuery(filter, where), include: DETAILS }),
      toWithdrawal,
    );
  }

  get(caller: Caller, id: string): Promise<Withdrawal> {
    const studyId = caller.studyAs('coordinator');
    return readSnapshot(this.db, async (tx) => {
      const row =
        (await tx.withdrawal.findUnique({ where: { id, studyId }, include: DETAILS })) ?? notFound(`withdrawal ${id}`);
      const { participant } = row;
      const stored = row.receipt as Receipt | null;
      const receipt = participant
        ? await drawUpReceipt(tx, studyId, participant.id, participant.code)
        : stored && (await withFileNames(tx, stored));
      return { ...toWithdrawal(row), receipt };
    });
  }

  async withdraw(caller: Caller, { participant, confirm }: Withdraw, wait: Wait): Promise<Withdrawal> {
    const actor = caller.actingAs('coordinator');
    const { id } = await holdStudy(this.db, actor.studyId, (tx) => blockParticipant(tx, actor, participant));
    return confirm ? this.confirm(caller, id, wait) : this.get(caller, id);
  }

  /** Its answer is the last to name the participant's own files. */
  async confirm(caller: Caller, id: string, { waitS }: Wait): Promise<Withdrawal> {
    const before = await this.get(caller, id);
    const job = await this.db.$transaction((tx) => startErasure(tx, caller.actingAs('coordinator'), id));
    if (job) await this.jobs.startAndWait(job, waitS);
    const { receipt, ...after } = await this.get(caller, id);
    return {
      ...after,
      receipt: receipt && { ...receipt, sourceFiles: before.receipt?.sourceFiles ?? receipt.sourceFiles },
    };
  }

  /** For a code that the coordinator mistyped. The models that it retired stay so, and the next run includes them again. */
  cancel(caller: Caller, id: string): Promise<void> {
    const actor = caller.actingAs('coordinator');
    return changeStudy(this.db, actor.studyId, async (tx) => {
      await tx.$executeRaw`SELECT 1 FROM "Withdrawal" WHERE id = ${id}::uuid FOR UPDATE`;
      const row = await tx.withdrawal.findUnique({ where: { id, studyId: actor.studyId } });
      const { askedBy, known, jobId, participantId } = row ?? notFound(`withdrawal ${id}`);
      if (askedBy)
        throw new Problem('conflict', 'The participant or a guardian asked for this withdrawal, so it stands.');
      if (known && (jobId || !participantId))
        throw new Problem('conflict', 'The erasure has begun, and cannot be undone.');
      await tx.withdrawal.delete({ where: { id } });
      await audit(tx, caller, 'withdrawal.cancel', id);
      if (!participantId) return;
      await markIncomplete(tx, participantId);
      await settleConsent(tx, this.vault, actor, [participantId]);
    });
  }
}

function toWithdrawal(row: Prisma.WithdrawalGetPayload<{ include: typeof DETAILS }>): Withdrawal {
  const { id, known, askedAt, eraseAt, erasedAt, modelsRetired, job } = row;
  return {
    id,
    participant: row.participant?.code ?? null,
    known,
    status: erasedAt ? 'erased' : job ? 'erasing' : 'blocked',
    askedBy: row.askedBy ?? 'coordinator',
    askedAt,
    eraseAt,
    erasedAt,
    modelsRetired,
    job: job && toJob(job),
    receipt: null,
  };
}
