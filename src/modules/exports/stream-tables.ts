import { readSnapshot } from '../../platform/database/database.js';
import {
  EVENT_COLUMNS,
  FIXATION_COLUMNS,
  LOOK_COLUMNS,
  MESSAGE_COLUMNS,
  QUALITY_COLUMNS,
} from '../../science/exports/codebook.js';
import { sampleColumns, toSampleCells } from '../../science/exports/samples.js';
import { mergeEyes } from '../../science/gaze/merge-eyes.js';
import { placeSamples } from '../../science/gaze/place-samples.js';
import { usableChunks } from '../consents/consent-gate.js';
import { readGaze } from '../gaze/current-gaze.js';
import { followsScroll, planGaze, readScrolls } from '../gaze/gaze-plan.js';
import { RecordingQuality } from '../gaze/gaze.dto.js';
import { qualityOf } from '../gaze/quality.js';
import { currentLooks } from '../looks/current-looks.js';
import { readEvents, readStream } from '../recordings/chunks.js';
import { eyesOf, sampleSources } from '../recordings/sample-chunks.js';
import { type ExportSource, idsOf, type TableContent } from './recording-table.js';

// The tables of what was recorded, and of what is measured from it. Their cells are in the order of the codebook.

export function fixationsTable({ db, studyId }: ExportSource): TableContent {
  return {
    columns: FIXATION_COLUMNS,
    async read(recordings) {
      const gaze = await readSnapshot(db, (tx) => readGaze(tx, studyId, idsOf(recordings)));
      return (id) =>
        (gaze.of(id)?.fixations ?? []).map((f) => [f.stimulus, f.startMs, f.endMs, f.durationMs, f.x, f.y]);
    },
  };
}

export async function samplesTable({ db, studyId }: ExportSource): Promise<TableContent> {
  const kinds = await db.chunk.groupBy({ by: ['stream', 'channels'], where: usableChunks(studyId, 'samples') });
  const eyes = eyesOf(kinds);
  return {
    columns: sampleColumns(eyes),
    async read(recordings) {
      const plans = await readSnapshot(db, (tx) => planGaze(tx, studyId, idsOf(recordings)));
      return async function* (id) {
        const plan = plans.find(({ recordingId }) => recordingId === id);
        if (!plan) return;
        const scrolls = followsScroll(plan, 'samples') ? (await readScrolls(db, studyId, [plan]))(id) : [];
        for await (const samples of mergeEyes(sampleSources(db, studyId, plan.chunks))) {
          const placed = scrolls.length > 0 ? placeSamples(samples, scrolls) : samples;
          yield { rows: samples.timeMs.length, cells: toSampleCells(placed, eyes) };
        }
      };
    },
  };
}

export function eventsTable({ db, studyId }: ExportSource): TableContent {
  return {
    columns: EVENT_COLUMNS,
    async read(recordings) {
      const eventsOf = await readEvents(db, studyId, idsOf(recordings));
      return (id) => eventsOf(id).map((e) => [e.stimulus, e.timeMs, e.type, e.x, e.y, e.url, e.query, e.key, e.aoi]);
    },
  };
}

export function messagesTable({ db, studyId }: ExportSource): TableContent {
  return {
    columns: MESSAGE_COLUMNS,
    async read(recordings) {
      const messagesOf = await readStream(db, studyId, 'messages', idsOf(recordings));
      return (id) => messagesOf(id).map(({ timeMs, text }) => [timeMs, text]);
    },
  };
}

export function looksTable({ db, studyId }: ExportSource): TableContent {
  return {
    columns: LOOK_COLUMNS,
    async read(recordings) {
      const looksOf = await readSnapshot(db, (tx) => currentLooks(tx, studyId, idsOf(recordings)));
      return (id) => looksOf(id).map((l) => [l.stimulus, l.aoi, l.dwellMs, l.fixationCount, l.visits, l.timeToFirstMs]);
    },
  };
}

export function qualityTable({ db, studyId }: ExportSource): TableContent {
  const names = QUALITY_COLUMNS.map(({ name }) => name as Exclude<keyof RecordingQuality, 'settings'>);
  return {
    columns: QUALITY_COLUMNS,
    async read(recordings) {
      const of = await readSnapshot(db, (tx) => qualityOf(tx, studyId, recordings));
      return (id) => [names.map((name) => of(id)[name])];
    },
  };
}
