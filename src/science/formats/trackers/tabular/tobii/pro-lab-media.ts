import type { Scene } from '../scene.js';
import type { Column } from '../table/columns.js';
import type { Reading } from '../table/tabular-format.js';
import { toStimulus } from './conventions.js';
import { MediaOrigin } from './media-origin.js';
import { findPixels, findPoint, type Point } from './pro-lab-columns.js';

/** Each size is a warning of its own, and warnings are stored. */
const MAX_NAMED_SCALINGS = 10;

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
  private readonly originalHeight: Column;
  private readonly scalings = new Set<string>();
  private isSizeChecked = false;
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
    this.originalHeight = findPixels(columns, 'Original Media height');
  }

  follow(): void {
    const { cursor, tape } = this.reading;
    // One web stimulus passes over many pages.
    const media = cursor.code(this.media);
    if (this.scene.show(toStimulus(media.includes('://') ? media : cursor.code(this.name)))) {
      this.origin = undefined;
      // A web page has no file whose size it could differ from.
      this.isSizeChecked = media.includes('://');
    }
    if (!this.isSizeChecked && cursor.has(this.width)) this.checkSize();
    const [x, y] = [this.originOn('x'), this.originOn('y')];
    if (!Number.isNaN(x + y)) (this.origin ??= new MediaOrigin(tape)).see(x, y);
  }

  /** From a fraction of the media. */
  toScreen(axis: 'x' | 'y', fraction: number): number {
    const size = this.reading.cursor.number(axis === 'x' ? this.width : this.height);
    return fraction * size + (this.origin?.[axis] ?? 0);
  }

  /** Positions are not scaled to the file's pixels, since degrees of visual angle are worked out from the screen's. */
  private checkSize(): void {
    const { cursor } = this.reading;
    this.isSizeChecked = true;
    const shown = [this.width, this.height].map((column) => cursor.number(column));
    const original = [this.originalWidth, this.originalHeight].map((column) => cursor.number(column));
    if (!shown.some((size, axis) => Math.abs(size - original[axis]) > 1)) return;
    const describe = (sizes: number[]): string => sizes.map((size) => Math.round(size) || '?').join(' × ');
    const scaling = `at ${describe(shown)} px, but its file is ${describe(original)} px`;
    if (this.scalings.size < MAX_NAMED_SCALINGS) this.scalings.add(scaling);
    cursor.warn(
      `A stimulus was shown ${this.scalings.has(scaling) ? scaling : 'larger or smaller than its file'}. Positions are ` +
        'in its pixels as shown, so declare its width, height and AOIs at the size at which it was shown.',
    );
  }

  private originOn(axis: 'x' | 'y'): number {
    const { cursor } = this.reading;
    const ofPage = cursor.number(this.clientArea[axis]) - cursor.number(this.viewport[axis]);
    return Number.isNaN(ofPage) ? cursor.number(this.place[axis]) : ofPage;
  }
}
