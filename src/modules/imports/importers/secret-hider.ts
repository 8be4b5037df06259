import type { StreamBatch } from '../../../science/formats/stream-batch.js';
import { withoutSecrets } from '../../../science/search/address.js';
import { enginesOf } from '../../features/current-browsing.js';
import { ImportContext } from './import-context.js';

const MAY_HOLD_SECRETS = /^https?:\/\/.*[?#@;]/i;

/**
 * Takes the secrets out of a batch's web addresses. A file may also name stimuli and tasks by their addresses, and those
 * keep their names only where the study has them already, as from a table of AOIs.
 */
export async function secretHider({
  tx,
  studyId,
  mapping,
}: ImportContext): Promise<(batch: StreamBatch) => StreamBatch> {
  const addresses = { where: { name: { startsWith: 'http', mode: 'insensitive' } }, select: { name: true } } as const;
  const { addressKey, tasks, stimuli, ...study } = await tx.study.findUniqueOrThrow({
    where: { id: studyId },
    select: { addressKey: true, searchEngines: true, tasks: addresses, stimuli: addresses },
  });
  const known = [...tasks, ...stimuli].map(({ name }) => name);
  const hiddenOf = new Map([...known, mapping.constants?.task ?? ''].map((name) => [name, name]));
  const hide = (name: string): string => {
    if (!MAY_HOLD_SECRETS.test(name)) return name;
    if (!hiddenOf.has(name)) hiddenOf.set(name, withoutSecrets(name, addressKey, enginesOf(study)));
    return hiddenOf.get(name) as string;
  };
  return (batch) => {
    const { samples, fixations = [], events = [] } = batch;
    for (const placed of [samples?.views ?? [], fixations, events].flat()) placed.stimulus &&= hide(placed.stimulus);
    for (const event of events) event.url &&= withoutSecrets(event.url, addressKey, enginesOf(study));
    return { ...batch, task: hide(batch.task) };
  };
}
