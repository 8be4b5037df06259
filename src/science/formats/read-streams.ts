import type { ByteSource } from './byte-source.js';
import type { Findings } from './findings.js';
import type { StreamBatch, StreamContext, StreamMapping } from './stream-batch.js';
import { readExport } from './streams/read-export.js';
import { readPlainStream } from './streams/read-plain-stream.js';
import { recognise } from './trackers/recognise.js';

/**
 * The recorded data in a tracker's export or a plain table, by recording. Trouble with the file as a whole throws an
 * InputError. Bad rows go to `findings`, so the caller must call `throwIfFaulty` before it keeps anything.
 */
export async function* readStreams(
  source: ByteSource,
  mapping: StreamMapping,
  findings: Findings,
  context: StreamContext,
): AsyncGenerator<StreamBatch[]> {
  const found = await recognise(source, mapping, context);
  if (Array.isArray(found)) yield* readPlainStream(found, mapping, findings, context);
  else yield* readExport(found, mapping, findings, context);
}
