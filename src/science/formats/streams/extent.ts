/** The earliest and the latest of some times. */
export class Extent {
  firstMs = Infinity;
  lastMs = -Infinity;

  static of(extents: Iterable<Extent>): Extent {
    const whole = new Extent();
    for (const extent of extents) whole.cover(extent);
    return whole;
  }

  get isEmpty(): boolean {
    return this.firstMs > this.lastMs;
  }

  add(timeMs: number): void {
    if (timeMs < this.firstMs) this.firstMs = timeMs;
    if (timeMs > this.lastMs) this.lastMs = timeMs;
  }

  cover({ firstMs, lastMs }: Extent): void {
    this.firstMs = Math.min(this.firstMs, firstMs);
    this.lastMs = Math.max(this.lastMs, lastMs);
  }

  reaches(fromMs: number, toMs: number): boolean {
    return fromMs <= this.lastMs && toMs >= this.firstMs;
  }
}
