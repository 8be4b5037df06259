import { Injectable, StreamableFile } from '@nestjs/common';
import { tableFile } from '../../platform/api/download.js';
import { pageQuery, PageRequest, toPage } from '../../platform/api/pages.js';
import { audit } from '../../platform/audit.js';
import { answersBy, Caller } from '../../platform/auth/caller.js';
import { RESEARCHERS } from '../../platform/auth/roles.js';
import { Database } from '../../platform/database/database.js';
import { notFound, Problem, refuseInput } from '../../platform/errors/problem.js';
import type { ExportTable } from '../../science/exports/table.js';
import { someOf } from '../../science/learn/scalars.js';
import { toMarkdown } from './card/markdown.js';
import { modelCardOf } from './card/model-card.js';
import { Findings } from './findings.dto.js';
import { ModelCard } from './model-card.dto.js';
import { foldsTable, predictionsTable, ROW_DETAILS, shownRows, toRunRow } from './run-rows.js';
import { partTitle, readFindings, type ScoredPart, scoredParts } from './run-view.js';
import { Run, RunRowPage, WhichPart } from './runs.dto.js';
import { RunsService } from './runs.service.js';

const TABLES: Record<string, (db: Database, run: Run) => ExportTable> = {
  predictions: predictionsTable,
  folds: foldsTable,
};

/** What a researcher reads of a run, beyond its scores. */
@Injectable()
export class RunResultsService {
  constructor(
    private readonly db: Database,
    private readonly runs: RunsService,
  ) {}

  rows(caller: Caller, runId: string, page: PageRequest): Promise<RunRowPage> {
    const studyId = caller.studyAs(...RESEARCHERS);
    return caller.batch(['rows', page], runId, async (ids) => {
      const runs = await this.db.run.findMany({
        where: { analysis: { studyId }, id: { in: ids } },
        select: { id: true, rows: { ...pageQuery(page, shownRows(studyId)), include: ROW_DETAILS } },
      });
      return answersBy('run', runs, ({ rows }) => toPage(page, rows, toRunRow));
    });
  }

  async findings(caller: Caller, runId: string, which: WhichPart): Promise<Findings> {
    const { model } = scoredPart(await this.runs.get(caller, runId), which);
    const findings = await this.findingsOf(caller, model.id);
    if (findings) return findings;
    throw new Problem('no-model', 'Its findings were erased, since data that they describe may no longer be used.');
  }

  async modelCard(caller: Caller, runId: string, which: WhichPart): Promise<ModelCard> {
    const run = await this.runs.get(caller, runId);
    return modelCardOf(run, scoredPart(run, which));
  }

  async file(caller: Caller, runId: string, fileName: string): Promise<StreamableFile> {
    const run = await this.runs.get(caller, runId);
    const [, name = '', format = ''] = /^(.+)\.(.+)$/.exec(fileName) ?? [];
    if (fileName !== 'model-card.md' && !Object.hasOwn(TABLES, name)) {
      notFound(`export "${fileName}". There are predictions.csv, folds.csv and model-card.md`);
    }
    const parts = scoredParts(run);
    if (parts.length === 0) throw new Problem('no-model', 'The run has no scores.');
    if (name === 'model-card') {
      const text = parts.map((part) => toMarkdown(modelCardOf(run, part))).join('\n');
      return new StreamableFile(Buffer.from(text), { type: 'text/markdown; charset=utf-8' });
    }
    return tableFile(format, async () => {
      await audit(this.db, caller, 'study.export', null, { table: `${name} of a run` });
      return TABLES[name](this.db, run);
    });
  }

  private findingsOf(caller: Caller, modelId: string): Promise<Findings | null> {
    return caller.batch(['findings'], modelId, (ids) => readFindings(this.db, ids));
  }
}

function scoredPart(run: Run, { part: name, checkpointS }: WhichPart): ScoredPart {
  const parts = scoredParts(run);
  if (parts.length === 0) throw new Problem('no-model', 'The run has no scores.');
  if (name === undefined && run.definition.per !== null) {
    refuseInput('part', `is needed, since the run has a model for each of ${someOf(parts.map((part) => part.name!))}.`);
  }
  const key = { name: name ?? null, checkpointS: checkpointS ?? null };
  return (
    parts.find((part) => part.name === key.name && part.checkpointS === key.checkpointS) ??
    notFound(`model for "${partTitle(key)}" in this run`)
  );
}
