import type { Transaction } from '../../platform/database/database.js';
import { inBatches } from '../../science/collections.js';
import type { RecordingInputs } from '../../science/feature-set.js';
import type { Browsing } from '../../science/search/browsing.js';
import { currentGaze } from '../gaze/current-gaze.js';
import { planGaze } from '../gaze/gaze-plan.js';
import { AoiLayout } from '../stimuli/aoi-layout.js';
import { planBrowsing, readBrowsing } from './current-browsing.js';

const RECORDINGS_PER_READ = 50;

/**
 * Each of these recordings that has gaze or events, with both: for what is computed as it is read, and never stored.
 * `tx` must be a snapshot.
 */
export async function* readInputs(
  tx: Transaction,
  studyId: string,
  recordingIds: string[],
): AsyncGenerator<[recordingId: string, RecordingInputs]> {
  for (const ids of inBatches(recordingIds, RECORDINGS_PER_READ)) {
    const [gazePlans, browsingPlans] = [await planGaze(tx, studyId, ids), await planBrowsing(tx, studyId, ids)];
    const gaze = await currentGaze(tx, studyId, gazePlans);
    const layout = await AoiLayout.read(
      tx,
      studyId,
      [...gazePlans, ...browsingPlans].flatMap(({ stimuli }) => stimuli),
    );
    const inputsOf = (id: string, browsing?: Browsing, browsed: string[] = []): RecordingInputs => {
      const { fixations = [], onsetsMs } = gaze.of(id) ?? {};
      return { fixations, onsetsMs, browsing, aoisByStimulus: layout.under(fixations, browsed) };
    };
    const gazeOnly = new Set(gazePlans.map(({ recordingId }) => recordingId));
    for await (const [{ recordingId, stimuli }, browsing] of readBrowsing(tx, studyId, browsingPlans)) {
      gazeOnly.delete(recordingId);
      yield [recordingId, inputsOf(recordingId, browsing, stimuli)];
    }
    for (const id of gazeOnly) yield [id, inputsOf(id)];
  }
}
