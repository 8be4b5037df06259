import type { Tape } from '../../tracker-format.js';

/** The two positions of one gaze point are each rounded, so their difference wavers by this much. */
const ROUNDING_PX = 1;

/** One coordinate of the media's top left: its place on the screen, less its scrolling, which only the gaze reveals. */
class Axis {
  private placePx = 0;
  private scrollPx = 0;
  private isKnown = false;

  see(placePx: number, gazeOffsetPx: number): number {
    if (!Number.isNaN(placePx)) [this.placePx, this.isKnown] = [placePx, true];
    const scrollPx = this.placePx - Math.round(gazeOffsetPx);
    if (!Number.isNaN(scrollPx)) {
      if (!this.isKnown || Math.abs(scrollPx - this.scrollPx) > ROUNDING_PX) this.scrollPx = scrollPx;
      this.isKnown = true;
    }
    return this.placePx - this.scrollPx;
  }
}

/** Where the media now shown lies on the screen. */
export class MediaOrigin {
  x = NaN;
  y = NaN;
  private readonly horizontal = new Axis();
  private readonly vertical = new Axis();

  constructor(private readonly tape: Tape) {}

  /** Takes the media's stated place, and the gaze on the screen less the gaze on the media. Any may be NaN. */
  see(placeX: number, placeY: number, gazeOffsetX = NaN, gazeOffsetY = NaN): void {
    const x = this.horizontal.see(placeX, gazeOffsetX);
    const y = this.vertical.see(placeY, gazeOffsetY);
    if (x === this.x && y === this.y) return;
    [this.x, this.y] = [x, y];
    this.tape.origin(x, y);
  }
}
