import type { Prisma } from '../../generated/prisma/client.js';
import { audit } from '../../platform/audit.js';
import { Database, holdStudy, readSnapshot } from '../../platform/database/database.js';
import type { JobContext, JobHandler } from '../../platform/jobs/job-runner.js';
import { lockUnfinished } from '../../platform/jobs/job-state.js';
import { inBatches } from '../../science/collections.js';
import { judge, type TestState, testState } from '../../science/learn/chance-test.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import { sum } from '../../science/stats/descriptive.js';
import { definitionOf } from '../analyses/stored-definition.js';
import { promoteIfVacant } from '../versions/production.js';
import { Outcome } from './outcome.dto.js';
import { abandonRun, addPieces, fitsOf } from './pieces.js';
import { planRun } from './plan-run.js';
import { scoreModel } from './score-model.js';

/** Long enough that handing out a piece costs little beside doing it. */
const PIECE_MS = 300;
const LEAST_PERMUTATIONS_AT_ONCE = 10;

const RUN_STATE = {
  job: { select: { status: true, study: { select: { erasures: true } } } },
  models: {
    select: { id: true, outcome: true, retiredAt: true, pieces: { orderBy: { first: 'asc' } } },
    orderBy: { id: 'asc' },
  },
} as const;

type RunState = Prisma.RunGetPayload<{ include: typeof RUN_STATE }>;

interface Test extends TestState {
  modelId: string;
  auc: number;
  folds: number;
  /** How many permutations have been computed. */
  done: number;
}

/**
 * Each turn takes the next step that the database calls for, so the job can be killed and taken up again anywhere. It
 * starts over whenever someone withdraws, so that no model is stored, tested or served with their data in it.
 */
export const runJob: JobHandler = {
  async run(context) {
    const { db, job, report } = context;
    for (;;) {
      const run = await readSnapshot(db, (tx) =>
        tx.run.findUniqueOrThrow({ where: { jobId: job.id }, include: RUN_STATE }),
      );
      if (run.verdict !== null || run.job.status !== 'running') return;
      const definition = definitionOf(run);
      const waiting = run.models.flatMap(({ pieces }) => pieces.filter(({ done }) => !done));
      const unscored = run.models.filter(({ outcome }) => outcome === null);

      if (!isCurrent(run)) await planRun(context, run.id, definition);
      else if (waiting.length > 0) return waiting.map(({ id }) => id);
      else if (unscored.length > 0) for (const { id } of unscored) await scoreModel(db, id, definition);
      else {
        const tests = testsOf(run, definition);
        if (tests.every(({ isSettled }) => isSettled)) await finishRun(context, run, tests);
        else {
          await report('testing against chance', 0);
          await addPermutations(db, run, tests);
        }
      }
    }
  },

  abandon: (tx, job) => abandonRun(tx, job.id),
};

function isCurrent({ erasures, job, models }: RunState): boolean {
  return erasures === job.study.erasures && models.every(({ retiredAt }) => retiredAt === null);
}

function testsOf({ models }: RunState, { permutations }: AnalysisDefinition): Test[] {
  return models.map(({ id, outcome, pieces }) => {
    const { auc, folds } = outcome as object as Outcome;
    const aucs = pieces.flatMap(({ result }) => result as number[]);
    const state = testState(auc.value, aucs, permutations, models.length);
    return { ...state, modelId: id, auc: auc.value, folds, done: aucs.length };
  });
}

/** A test may stop at any permutation, so they are handed out in waves, each at most as long as all those before it. */
async function addPermutations(db: Database, run: RunState, tests: Test[]): Promise<void> {
  await db.$transaction(async (tx) => {
    if (!(await lockUnfinished(tx, run.jobId))) return;
    // A worker that was taken for dead may have come this far too.
    if (
      (await tx.piece.count({ where: { model: { runId: run.id } } })) >
      sum(run.models.map(({ pieces }) => pieces.length))
    )
      return;
    for (const { modelId, folds, done, permutations } of tests.filter(({ isSettled }) => !isSettled)) {
      const perPiece = Math.ceil(PIECE_MS / ((folds * run.busyMs) / run.fitsDone));
      const wave = Math.min(permutations - done, Math.max(LEAST_PERMUTATIONS_AT_ONCE, done, perPiece));
      const numbers = Array.from({ length: wave }, (_, i) => done + 1 + i);
      await addPieces(
        tx,
        modelId,
        [...inBatches(numbers, perPiece)].map((batch) => ({
          kind: 'permutations',
          first: batch[0],
          count: batch.length,
        })),
      );
    }
    const fitsExpected = sum(tests.map(({ folds, done, permutations }) => fitsOf(folds, Math.max(done, permutations))));
    await tx.run.updateMany({ where: { id: run.id }, data: { fitsExpected } });
  });
}

async function finishRun({ db, job }: JobContext, { id, models }: RunState, tests: Test[]): Promise<void> {
  const judged = judge(tests);
  await holdStudy(db, job.studyId, async (tx) => {
    if (!(await lockUnfinished(tx, job.id))) return;
    const run = await tx.run.findUniqueOrThrow({ where: { id }, include: RUN_STATE });
    if (run.verdict !== null || !isCurrent(run) || run.models[0].id !== models[0].id) return;
    for (const [i, { modelId, permutations }] of tests.entries()) {
      await tx.model.updateMany({ where: { id: modelId }, data: { permutations, ...judged[i] } });
    }
    const { verdict } = judged.find((model) => model.verdict === 'better-than-chance') ?? judged[0];
    await tx.piece.deleteMany({ where: { model: { runId: id } } });
    await tx.run.update({ where: { id }, data: { verdict } });
    await audit(tx, job, 'run.finish', id, { verdict });
    if (verdict !== 'no-evidence') await promoteIfVacant(tx, job.studyId, { ...run, verdict });
  });
}
