// The tables that describe things which other tables may name too.
import { markOutdated, markRescaled } from '../outdated.js';
import type { ImportContext } from './import-context.js';
import { RecordingResolver } from './recording-resolver.js';
import { listByName, supply } from './supply.js';

export async function importTasks(context: ImportContext): Promise<number> {
  const rows = await context.readUnique('tasks', (row) => [row.task]);
  const named = await listByName(
    context,
    'Task',
    rows.map((row) => row.task),
  );
  await supply(
    context,
    'Task',
    rows.map(({ task, line, prompt, attributes }) => [named(task), { line, attributes, columns: { prompt } }]),
  );
  return rows.length;
}

export async function importStimuli(context: ImportContext): Promise<number> {
  const rows = await context.readUnique('stimuli', (row) => [row.stimulus]);
  const named = await listByName(
    context,
    'Stimulus',
    rows.map((row) => row.stimulus),
  );
  await supply(
    context,
    'Stimulus',
    rows.map(({ stimulus, line, width, height, url }) => [named(stimulus), { line, columns: { width, height, url } }]),
  );
  return rows.length;
}

export async function importRecordings(context: ImportContext): Promise<number> {
  const rows = await context.readUnique('recordings', (row) => [row.participant, row.task, row.attempt]);
  const resolved = await new RecordingResolver(context).resolve(rows);
  await supply(
    context,
    'Recording',
    resolved.map(([recording, { line, startMs, endMs, date, setup, excluded, attributes }]) => [
      recording,
      { line, attributes, columns: { startMs, endMs, date, setup, excluded } },
    ]),
  );
  if (rows.some(({ startMs }) => startMs !== null))
    await markOutdated(context.tx, { studyId: context.studyId, cutByTimes: true });
  const withScreens = rows.filter(({ setup }) => setup?.width ?? setup?.height).map(({ participant }) => participant);
  if (withScreens.length > 0) await markRescaled(context.tx, context.studyId, withScreens);
  return resolved.length;
}
