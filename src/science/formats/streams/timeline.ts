/** Less than any tracker's tick, and more than the rounding of a time since 1970. */
export const INSTANT_MS = 0.001;

export interface Span<Value> {
  fromMs: number;
  /** The first time that is outside it. */
  toMs: number;
  value: Value;
}

/** What holds at each time. Of spans that overlap, the later one holds from its start. */
export class Timeline<Value> {
  /** In time order, and apart. */
  readonly spans: Span<Value>[];

  constructor(spans: Span<Value>[] = []) {
    this.spans = spans
      .toSorted((a, b) => a.fromMs - b.fromMs || 0)
      .map((span, index, all) => ({ ...span, toMs: Math.min(span.toMs, all[index + 1]?.fromMs ?? Infinity) }))
      .filter(({ fromMs, toMs }) => fromMs < toMs);
  }

  static always<Value>(value: Value): Timeline<Value> {
    return new Timeline([{ fromMs: -Infinity, toMs: Infinity, value }]);
  }

  /** The span that holds a time, or the gap that does. With no time, only what always holds is found. */
  at(timeMs: number | null): Span<Value | undefined> {
    if (timeMs === null) {
      const [span] = this.spans;
      return span?.fromMs === -Infinity && span.toMs === Infinity ? span : { fromMs: 0, toMs: 0, value: undefined };
    }
    const begun = countUpTo(this.spans, timeMs, ({ fromMs }) => fromMs);
    const [span, next] = [begun > 0 ? this.spans[begun - 1] : undefined, this.spans.at(begun)];
    if (span && timeMs < span.toMs) return span;
    return { fromMs: span?.toMs ?? -Infinity, toMs: next?.fromMs ?? Infinity, value: undefined };
  }
}

/** How many of some items, which are in time order, come no later than a time. */
export function countUpTo<Item>(items: readonly Item[], timeMs: number, timeOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeOf(items[middle]) <= timeMs) low = middle + 1;
    else high = middle;
  }
  return low;
}
