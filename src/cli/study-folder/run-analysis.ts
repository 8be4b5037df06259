import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Run, RunPart } from '../../modules/runs/runs.dto.js';
import { digestOf } from '../../platform/hash.js';
import type { ApiClient } from '../api-client.js';
import type { Progress } from '../progress.js';

const RUN_FILES = ['model-card.md', 'predictions.csv', 'folds.csv'];

/** Runs one analysis to its end, and writes its card, predictions and folds. */
export async function runAnalysis(
  api: ApiClient,
  studyPath: string,
  name: string,
  progress: Progress,
  { outDir, promote }: { outDir: string; promote: boolean },
): Promise<void> {
  const analysisPath = `${studyPath}/analyses/${encodeURIComponent(name)}`;
  const run = await api.runJob<Run>(
    { path: `${analysisPath}/runs` },
    ({ id }) => `${studyPath}/runs/${id}`,
    (run) => progress.working(withScore(name, run), run.job),
  );
  const titleOf = (part: Pick<RunPart, 'name' | 'checkpointS'>): string =>
    [name, part.name, part.checkpointS && `at ${part.checkpointS} s`].filter((words) => words !== null).join(', ');
  if (run.outcome) progress.say(withVerdict(name, run));
  for (const part of run.parts) progress.say(withVerdict(titleOf(part), part));
  for (const part of run.skipped) progress.say(`${titleOf(part)}: skipped. ${part.reason}`);

  const { number: version, productionVersion } = run;
  if (promote && run.verdict !== 'no-evidence') await api.send('POST', `${analysisPath}/promote`, { version });
  else if (productionVersion !== null && productionVersion !== version) {
    const hint = run.verdict === 'no-evidence' ? '' : ' --promote would replace it.';
    progress.say(`${name}: this is version ${version}, and version ${productionVersion} stays in production.${hint}`);
  }

  const folder = join(outDir, 'analyses', folderName(name));
  mkdirSync(folder, { recursive: true });
  for (const file of RUN_FILES) await api.download(`${studyPath}/runs/${run.id}/exports/${file}`, join(folder, file));
}

function withScore(subject: string, { outcome }: Run | RunPart): string {
  return outcome ? `${subject}: AUC ${outcome.auc.value.toFixed(2)}` : subject;
}

function withVerdict(subject: string, model: Run | RunPart): string {
  const { pValue, verdict, outcome } = model;
  const holdout = outcome?.holdout ? `; on the hold-out cohort ${outcome.holdout.auc.value.toFixed(2)}` : '';
  return `${withScore(subject, model)}${pValue === null ? '' : `, p = ${pValue.toFixed(3)}`}, ${verdict}${holdout}`;
}

/** A name that some file system would change, or take for another, gets a digest that keeps it apart. */
function folderName(name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, '-')
    .slice(0, 60);
  return plain === name ? name : `${plain}-${digestOf(name).slice(0, 6)}`;
}
