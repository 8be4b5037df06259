import { randomBytes } from 'node:crypto';
import { isRecord } from '../../platform/api/validate-input.js';
import { refuseInput } from '../../platform/errors/problem.js';
import { toKeyKind } from '../../science/formats/tables/key-kind.js';
import { withoutSecrets } from '../../science/search/address.js';
import { type BrowserEvent, EVENT_TYPES } from '../../science/streams.js';
import { SearchEngine } from '../studies/studies.dto.js';
import { isLikelyNumber, UNLIKELY_NUMBER } from './likely-number.js';

const KEYS = ['timeMs', 'type', 'x', 'y', 'url', 'query', 'key', 'aoi', 'stimulus'];

/** Addresses are only compared within a request, so any key tells them apart as the study's own would. */
const ADDRESS_KEY = randomBytes(32);

/** Cleans and orders events by the rules of an import. Checked in plain code, since there may be thousands. */
export function acceptEvents(sent: unknown[], defaultStimulus: string, engines: SearchEngine[]): BrowserEvent[] {
  const events = sent.map((item, index): BrowserEvent => {
    const field = `events[${index}]`;
    if (!isRecord(item)) refuseInput(field, 'must be an object, such as { "timeMs": 0, "type": "click" }.');
    for (const key in item)
      if (!KEYS.includes(key)) refuseInput(`${field}.${key}`, `is not known. The keys are ${KEYS.join(', ')}.`);
    const number = (key: string): number | null => {
      const value = item[key] ?? null;
      if (value === null || isLikelyNumber(value)) return value;
      return refuseInput(`${field}.${key}`, UNLIKELY_NUMBER);
    };
    const text = (key: string): string | null => {
      const value = item[key] ?? '';
      return typeof value === 'string'
        ? value.trim().normalize('NFC') || null
        : refuseInput(`${field}.${key}`, 'must be text.');
    };
    const type =
      EVENT_TYPES.find((known) => known === item.type) ??
      refuseInput(`${field}.type`, `must be one of ${EVENT_TYPES.join(', ')}.`);
    const url = text('url');
    return {
      timeMs: number('timeMs') ?? refuseInput(field, 'needs timeMs.'),
      type,
      x: number('x'),
      y: number('y'),
      url: url && withoutSecrets(url, ADDRESS_KEY, engines),
      query: type === 'key' ? null : text('query'),
      key: type === 'key' ? toKeyKind(typeof item.key === 'string' ? item.key : (text('key') ?? '')) : null,
      aoi: text('aoi'),
      stimulus: text('stimulus') ?? defaultStimulus,
    };
  });
  return events.sort((a, b) => a.timeMs - b.timeMs);
}
