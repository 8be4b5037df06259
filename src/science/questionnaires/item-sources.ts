import { canonicalName } from '../names.js';
import type { Instrument } from './instrument.js';
import { partsOf } from './parts.js';

/**
 * What a `score.` or `answer.` value is derived from, as `QUESTIONNAIRE.ITEM[.ROW]`, whatever its wave. Any version may
 * have scored a response, so all of them count. Other names have no sources.
 */
export function itemSources(questionnaires: { name: string; versions: Instrument[] }[]): (name: string) => string[] {
  const parts = new Set<string>();
  const partsOfScale = new Map<string, Set<string>>();
  for (const { name, versions } of questionnaires) {
    const prefix = `${canonicalName(name)}.`;
    for (const { items, scales } of versions) {
      for (const part of partsOf(items).keys()) parts.add(prefix + part);
      for (const scale of scales) {
        const known = partsOfScale.get(scale.name) ?? new Set<string>();
        for (const part of scale.items) known.add(prefix + part);
        partsOfScale.set(scale.name, known);
      }
    }
  }
  return (name) => {
    const [namespace, ...path] = name.split('.');
    if (namespace === 'score') return [...(partsOfScale.get(path[0]) ?? [])];
    if (namespace !== 'answer') return [];
    // An option or a wave may follow the item or the row.
    return path.map((_, i) => path.slice(0, i + 1).join('.')).filter((part) => parts.has(part));
  };
}
