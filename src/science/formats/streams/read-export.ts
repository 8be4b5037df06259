import { InputError } from '../../input-error.js';
import { Findings } from '../findings.js';
import type { StreamBatch, StreamContext, StreamMapping } from '../stream-batch.js';
import { saysOnPage } from '../trackers/bids/sidecar.js';
import type { Export } from '../trackers/recognise.js';
import { toExportMapping } from './export-mapping.js';
import { Outbox } from './outbox.js';
import { OutlineTape } from './outline-tape.js';
import { planRoutes } from './plan-routes.js';
import { RoutingTape } from './routing-tape.js';

/**
 * Reads an export twice, since what says where a row belongs may come long after the row: first for its outline, and
 * then for its data. Neither reading holds the data in memory.
 */
export async function* readExport(
  found: Export,
  streamMapping: StreamMapping,
  findings: Findings,
  context: StreamContext,
): AsyncGenerator<StreamBatch[]> {
  const mapping = toExportMapping(streamMapping, findings, found.format);
  const outline = await new OutlineTape(findings, mapping.patterns).record(found, false);
  if (findings.hasFaults) return;
  const mayLackData = found.format.isPartial === true && mapping.holds === 'gaze';
  if (!mayLackData) requireData(outline, mapping.holds, found.format.name);
  if (outline.parts.length === 0) return findings.warn('The file has no samples, fixations or messages.');
  if (outline.hasOrigin && mapping.hasOffset) {
    findings.warn('Where the file says where its stimulus lay, that was used in place of the offset.');
  }
  const { routes, nothingInside } = planRoutes(outline.parts, mapping, context, findings);

  const outbox = new Outbox(mapping.isOnScreen && !outline.hasOrigin, {
    ...(saysOnPage(found.file.sidecar) && { onPage: true }),
    ...(found.format.isBrowserLog && { holdsOnlyEvents: true }),
  });
  const tape = new RoutingTape(routes, mapping, outbox, findings);
  // What the format finds was reported in the first reading.
  const reading = found.format.read(found.file, tape, new Findings(), false);
  try {
    while (!(await reading.next()).done) yield* outbox.takeReady();
  } finally {
    await reading.return(undefined);
  }
  if (tape.keptRows === 0 && Object.values(outline.counts).some((count) => count > 0)) {
    const advice = 'Check `split`, `trialStart` and `trialEnd`, or name the task under `constants`.';
    throw nothingInside ?? new InputError('invalid-input', `None of the file's data is within a trial. ${advice}`);
  }
  yield* outbox.takeAll();
}

function requireData({ counts }: OutlineTape, holds: StreamMapping['holds'], format: string): void {
  const held = Object.entries(counts).flatMap(([stream, count]) => (count > 0 ? stream : []));
  if (holds === 'gaze' ? held.length > 0 : held.includes(holds)) return;
  const lack =
    held.length > 0 ? `${holds}, only ${held.join(' and ')}. Leave \`holds\` out` : 'samples, fixations or events';
  throw new InputError('unreadable-file', `The file was read as ${format}, and has no ${lack}.`);
}
