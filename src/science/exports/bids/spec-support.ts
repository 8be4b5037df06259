import { Readable } from 'node:stream';
import { listZipEntries } from '../../formats/files/zip-entries.js';
import { EYES, type Samples } from '../../streams.js';
import { bytesOf } from '../spec-support.js';
import { type BidsDataset, type BidsRecording, toBids } from './bids.js';

export type RecordingParts = Partial<BidsRecording> & { blocks?: Samples[] };

export function recordingOf({ blocks = [], ...parts }: RecordingParts): BidsRecording {
  return {
    ...{ participant: '01', task: 'read', attempt: 1, setup: {}, rateHz: 250, fixations: [], messages: [] },
    eyes: EYES.filter((eye) => blocks.some(({ eyes }) => eyes[eye])),
    samples: () => Readable.from(blocks),
    ...parts,
  };
}

export function datasetOf(recordings: RecordingParts[], more: Partial<BidsDataset> = {}): BidsDataset {
  const all = recordings.map(recordingOf);
  return {
    ...{ name: 'Reading', simulated: false, version: '1.2.3', tasks: [] },
    participants: [...new Set(all.map(({ participant }) => participant))].map((code) => ({ code, attributes: {} })),
    recordings: Readable.from(all),
    ...more,
  };
}

/** The zip's files by their paths. */
export async function exported(dataset: BidsDataset): Promise<Map<string, Buffer>> {
  const entries = [...listZipEntries(await bytesOf(toBids(dataset)))];
  const files = new Map(entries.map(({ name, stored }) => [name, stored]));
  if (files.size < entries.length) throw new Error('Two files have the same name.');
  return files;
}
