import type { Prisma } from '../../generated/prisma/client.js';
import { pageQuery } from '../../platform/api/pages.js';
import { Database } from '../../platform/database/database.js';
import { batchOfRows, type Column, type ColumnBatch, type ExportTable } from '../../science/exports/table.js';
import type { AnalysisDefinition } from '../../science/learn/definition.js';
import { indexOfLargest } from '../../science/stats/descriptive.js';
import type { Value } from '../../science/values.js';
import { consenting } from '../consents/consent-gate.js';
import { Outcome } from './outcome.dto.js';
import { scoredParts } from './run-view.js';
import { Run, RunRow } from './runs.dto.js';

const ROWS_PER_READ = 5000;

export const ROW_DETAILS = {
  participant: { select: { code: true } },
  model: { select: { part: true, checkpointS: true } },
} as const;

type RowWithDetails = Prisma.RunRowGetPayload<{ include: typeof ROW_DETAILS }>;

/** Never those of another study, which are here only until its cohort has been scored. */
export function shownRows(studyId: string): Prisma.RunRowWhereInput {
  return { participant: { studyId, ...consenting() } };
}

export function toRunRow(row: RowWithDetails): RunRow {
  return {
    ...row.model,
    participant: row.participant.code,
    task: row.task,
    attempt: row.attempt,
    stimulus: row.stimulus,
    aoi: row.aoi,
    values: row.values as Value[],
    class: row.class,
    fold: row.fold,
    probabilities: row.probabilities as number[] | null,
  };
}

type PlaceColumn = Column & { name: keyof RunRow };

function placeColumns({ per, checkpointsS, unit }: AnalysisDefinition): PlaceColumn[] {
  const columns: (PlaceColumn | false)[] = [
    per !== null && { name: 'part', type: 'text', description: 'Whose model it is' },
    checkpointsS.length > 0 && { name: 'checkpointS', type: 'integer', description: 'Empty for the whole recording' },
    { name: 'participant', type: 'text', description: "The participant's code" },
    { name: 'task', type: 'text', description: "The task's name; empty for a participant's mean" },
    { name: 'attempt', type: 'integer', description: 'The attempt' },
    unit === 'aoi' && { name: 'stimulus', type: 'text', description: 'The stimulus' },
    unit === 'aoi' && { name: 'aoi', type: 'text', description: 'The AOI' },
    { name: 'fold', type: 'integer', description: 'The fold in which it was held out, from 0; empty in the cohort' },
    { name: 'class', type: 'text', description: 'Its true class' },
  ];
  return columns.filter((column) => column !== false);
}

/** Each row's fold, class and features: all that is needed to repeat the validation elsewhere. */
export function foldsTable(db: Database, run: Run): ExportTable {
  const features = namesAmong(run, ({ features }) => features);
  const columns = features.map((name): Column => ({ name, type: 'text', description: name }));
  return tableOfRows(db, run, 'folds', columns, (row, { features: own }) => {
    const valueOf = new Map(own.map((name, feature) => [name, (row.values as Value[])[feature]]));
    return features.map((name) => valueOf.get(name) ?? null);
  });
}

/** Each row's out-of-fold probabilities: those of the whole procedure, and then of each of several learners. */
export function predictionsTable(db: Database, run: Run): ExportTable {
  const classes = namesAmong(run, ({ perClass }) => perClass.map(({ name }) => name));
  const { learners } = run.definition;
  const compared = learners.length > 1 ? learners : [];
  const columns: Column[] = [
    { name: 'predicted', type: 'text', description: 'Its likeliest class' },
    ...['', ...compared.map(({ name }) => `${name}.`)].flatMap((prefix) =>
      classes.map((name): Column => ({ name: `${prefix}p.${name}`, type: 'number', description: 'A probability' })),
    ),
  ];
  return tableOfRows(db, run, 'predictions', columns, (row, { perClass }) => {
    const probabilities = row.probabilities as number[];
    const positions = classes.map((name) => perClass.findIndex((own) => own.name === name));
    const all = [probabilities, ...compared.map((_, learner) => (row.ofLearners as number[][] | null)?.[learner])];
    return [
      perClass[indexOfLargest(probabilities)].name,
      ...all.flatMap((own) => positions.map((k) => own?.[k] ?? null)),
    ];
  });
}

/** Parts may differ in their features and classes. */
function namesAmong(run: Run, namesOf: (outcome: Outcome) => string[]): string[] {
  return [...new Set(scoredParts(run).flatMap(({ outcome }) => namesOf(outcome)))];
}

function tableOfRows(
  db: Database,
  run: Run,
  name: string,
  ownColumns: Column[],
  ownCells: (row: RowWithDetails, outcome: Outcome) => Value[],
): ExportTable {
  const place = placeColumns(run.definition);
  async function* batches(): AsyncGenerator<ColumnBatch> {
    for (const { model, outcome } of scoredParts(run)) {
      for (let after: string | undefined; ;) {
        const query = pageQuery({ limit: ROWS_PER_READ, after }, { modelId: model.id, ...shownRows(run.studyId) });
        const rows: RowWithDetails[] = await db.runRow.findMany({ ...query, include: ROW_DETAILS });
        if (rows.length === 0) break;
        yield batchOfRows(
          rows.map((row) => {
            const shown = toRunRow(row);
            return [...place.map(({ name }) => shown[name] as Value), ...ownCells(row, outcome)];
          }),
        );
        after = rows.at(-1)?.id;
      }
    }
  }
  return { name, columns: [...place, ...ownColumns], batches: batches() };
}
