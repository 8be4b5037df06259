import { optional, parseList, parseMapping, parseWording, refuse, requireModestSize } from './checks.js';
import type { Instrument } from './instrument.js';
import { LIMITS } from './limits.js';
import { parseCondition } from './parse-condition.js';
import { parseItem } from './parse-item.js';
import { parseScales } from './parse-scales.js';
import { type Part, partsOf } from './parts.js';
import { translationsOf } from './wording.js';

/** Spells out every shorthand and default. It accepts its own output unchanged, in any order of keys. */
export function parseInstrument(input: unknown): Instrument {
  requireModestSize(input);
  const mapping = parseMapping(input, '', ['title', 'instructions', 'items', 'scales']);
  const names = new Set<string>();
  const parts = new Map<string, Part>();
  const items = parseList(mapping.items, 'items', LIMITS.items, (entry, field) => {
    const item = {
      ...parseItem(entry, field),
      ...optional(entry as Record<string, unknown>, 'showIf', field, (showIf, at) => parseCondition(showIf, at, parts)),
    };
    if (names.has(item.name)) refuse(`${field}.name`, `The item "${item.name}" is given twice.`);
    names.add(item.name);
    for (const [name, part] of partsOf([item])) parts.set(name, part);
    return item;
  });

  const instrument = {
    ...optional(mapping, 'title', '', parseWording),
    ...optional(mapping, 'instructions', '', parseWording),
    items,
    scales: parseScales(mapping.scales ?? [], parts),
  };
  // Shorthands grow when spelled out, and what is stored must pass again.
  requireModestSize(instrument);
  requireSameLanguages(instrument);
  return instrument;
}

function requireSameLanguages(instrument: Instrument): void {
  const translations = translationsOf(instrument);
  const firstFieldIn = new Map<string, string>();
  for (const { field, languages } of translations) {
    for (const language of languages) if (!firstFieldIn.has(language)) firstFieldIn.set(language, field);
  }
  for (const { field, languages } of translations) {
    for (const [language, other] of firstFieldIn) {
      if (!languages.includes(language)) refuse(field, `The text in "${language}" is missing, which "${other}" has.`);
    }
  }
}
