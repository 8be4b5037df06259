import { readSnapshot } from '../../platform/database/database.js';
import { VERSION } from '../../platform/version.js';
import type { BidsDataset, BidsRecording } from '../../science/exports/bids/dataset.js';
import { scrolledFixations, scrolledSamples } from '../../science/gaze/fold-scrolls.js';
import { mergeEyes } from '../../science/gaze/merge-eyes.js';
import type { BrowserEvent } from '../../science/streams.js';
import type { Values } from '../../science/values.js';
import { consenting } from '../consents/consent-gate.js';
import { gazeSummaries } from '../gaze/current-gaze.js';
import { followsScroll, planGaze, readScrolls } from '../gaze/gaze-plan.js';
import { readStream } from '../recordings/chunks.js';
import { eyesOf, sampleSources } from '../recordings/sample-chunks.js';
import type { ExportSource } from './recording-table.js';

export async function bidsDataset(source: ExportSource): Promise<BidsDataset> {
  const { db, studyId, recordings } = source;
  const { name, simulated, tasks } = await db.study.findUniqueOrThrow({
    where: { id: studyId },
    include: { tasks: true },
  });
  const exported = new Set(recordings.map(({ participantId }) => participantId));
  const participants = await db.participant.findMany({
    where: { studyId, ...consenting('gaze') },
    select: { id: true, code: true, attributes: true },
  });
  return {
    name,
    simulated,
    version: VERSION,
    tasks,
    participants: participants
      .filter(({ id }) => exported.has(id))
      .map(({ code, attributes }) => ({ code, attributes: attributes as Values })),
    recordings: bidsRecordings(source),
  };
}

async function* bidsRecordings({ db, studyId, recordings }: ExportSource): AsyncGenerator<BidsRecording> {
  for (const { id, participant, task, attempt } of recordings) {
    const recording = await readSnapshot(db, async (tx) => {
      const [plan] = await planGaze(tx, studyId, [id]);
      if (!plan) return null;
      const scrolls = (await readScrolls(tx, studyId, [plan]))(id);
      const scrollsOf = (stream: 'samples' | 'fixations'): BrowserEvent[] =>
        followsScroll(plan, stream) ? scrolls : [];
      return {
        setup: plan.setup,
        onPage: plan.samplesOnPage,
        eyes: eyesOf(plan.chunks),
        rateHz: (await gazeSummaries(tx, studyId, [id])).get(id)?.quality.rateHz ?? null,
        samples: () => scrolledSamples(mergeEyes(sampleSources(db, studyId, plan.chunks)), scrollsOf('samples')),
        fixations: scrolledFixations((await readStream(tx, studyId, 'fixations', [id]))(id), scrollsOf('fixations')),
        messages: (await readStream(tx, studyId, 'messages', [id]))(id),
      };
    });
    if (recording) yield { participant: participant.code, task: task.name, attempt, ...recording };
  }
}
