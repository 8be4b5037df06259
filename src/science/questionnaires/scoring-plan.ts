import { isFreeText } from './answers.js';
import type { Instrument, Scale } from './instrument.js';
import { type Likeness, likenessOf } from './likeness.js';
import { type Part, partsOf } from './parts.js';
import { type Scorer, scorerOf } from './points.js';

/** An item or row as one version asked it, and as the same or a newer version scores it. */
export interface Term {
  asked: Part;
  scored: Part;
  scorer: Scorer;
  likeness: Likeness;
  isReversed: boolean;
}

/** The versions of a scale to try, the newest first. */
export type Choices = { scale: Scale; terms: Term[] }[];

interface Plan {
  scales: Choices[];
  /** The text items that have right answers, each as a scale of its own. */
  textTests: Choices[];
}

const plans = new WeakMap<Instrument, WeakMap<Instrument, Plan>>();

/** How answers to one version are scored. It is made once for each pair of objects, which must not change after. */
export function planFor(own: Instrument, newest: Instrument): Plan {
  const byNewest = plans.get(own) ?? new WeakMap<Instrument, Plan>();
  const plan = byNewest.get(newest) ?? makePlan(own, newest);
  plans.set(own, byNewest.set(newest, plan));
  return plan;
}

function makePlan(own: Instrument, newest: Instrument): Plan {
  const [ownParts, newestParts] = [partsOf(own.items), partsOf(newest.items)];
  const choose = (ownScales: Scale[], newestScales: Scale[]): Choices[] => {
    const byName = new Map(newestScales.map((scale) => [scale.name, choiceOf(scale, ownParts, newestParts)]));
    for (const scale of ownScales) {
      const newer = byName.get(scale.name);
      // A scale that went while its items stayed was dropped on purpose.
      if (!newer && scale.items.every((name) => newestParts.has(name))) continue;
      byName.set(scale.name, [...(newer ?? []), ...choiceOf(scale, ownParts, ownParts)]);
    }
    return [...byName.values()];
  };
  return { scales: choose(own.scales, newest.scales), textTests: choose(textTestsOf(own), textTestsOf(newest)) };
}

/** Empty where an item was not asked, or was asked differently. */
function choiceOf(scale: Scale, askedParts: Map<string, Part>, scoredParts: Map<string, Part>): Choices {
  const reversed = new Set(scale.reversed);
  const terms: Term[] = [];
  for (const name of scale.items) {
    const [asked, scored] = [askedParts.get(name), scoredParts.get(name)!];
    if (!asked) return [];
    const previous = terms.at(-1);
    let likeness: Likeness = 'alike';
    if (previous?.asked.item === asked.item) likeness = previous.likeness;
    else if (asked.item !== scored.item) likeness = likenessOf(asked.item, scored.item);
    if (likeness === 'unlike') return [];
    terms.push({ asked, scored, scorer: scorerOf(scored)!, likeness, isReversed: reversed.has(name) });
  }
  return [{ scale, terms }];
}

function textTestsOf({ items }: Instrument): Scale[] {
  return items
    .filter((item) => item.type === 'text' && !isFreeText(item))
    .map(({ name }) => ({ name, method: 'sum', items: [name], reversed: [], minAnswered: 1 }));
}
