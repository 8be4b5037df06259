import type { Scene } from '../scene.js';
import type { Column } from '../table/columns.js';
import type { Reading } from '../table/tabular-format.js';
import { toStimulus } from './conventions.js';
import { MediaOrigin } from './media-origin.js';
import { findPixels, findPoint, type Point } from './pro-lab-columns.js';

/** What a Pro Lab row says is shown, and where. */
export class ProLabMedia {
  readonly name: Column;
  private readonly media: Column;
  private readonly place: Point;
  private readonly clientArea: Point;
  private readonly viewport: Point;
  private readonly width: Column;
  private readonly height: Column;
  private readonly originalWidth: Column;
  private origin?: MediaOrigin;

  constructor(
    private readonly reading: Reading,
    private readonly scene: Scene,
  ) {
    const { columns } = reading;
    this.name = columns.find('Presented Stimulus name', 'Presented Media name');
    this.media = columns.find('Presented Media name');
    this.place = findPoint(columns, 'Presented Media position');
    this.clientArea = findPoint(columns, 'Client area position');
    this.viewport = findPoint(columns, 'Viewport position');
    this.width = findPixels(columns, 'Presented Media width');
    this.height = findPixels(columns, 'Presented Media height');
    this.originalWidth = findPixels(columns, 'Original Media width');
  }

  follow(): void {
    const { cursor, tape } = this.reading;
    // One web stimulus passes over many pages.
    const media = cursor.code(this.media);
    if (this.scene.show(toStimulus(media.includes('://') ? media : cursor.code(this.name)))) {
      this.origin = undefined;
      if (Math.abs(cursor.number(this.width) - cursor.number(this.originalWidth)) > 1) {
        cursor.warn('A stimulus was shown larger or smaller than its file. Positions are in its pixels as shown.');
      }
    }
    const [x, y] = [this.originOn('x'), this.originOn('y')];
    if (!Number.isNaN(x + y)) (this.origin ??= new MediaOrigin(tape)).see(x, y);
  }

  /** From a fraction of the media. */
  toScreen(axis: 'x' | 'y', fraction: number): number {
    const size = this.reading.cursor.number(axis === 'x' ? this.width : this.height);
    return fraction * size + (this.origin?.[axis] ?? 0);
  }

  private originOn(axis: 'x' | 'y'): number {
    const { cursor } = this.reading;
    const ofPage = cursor.number(this.clientArea[axis]) - cursor.number(this.viewport[axis]);
    return Number.isNaN(ofPage) ? cursor.number(this.place[axis]) : ofPage;
  }
}
