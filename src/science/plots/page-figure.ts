import { aoiOutlines } from './aoi-outlines.js';
import { figure, type FigureParts } from './figure.js';
import type { PageView } from './page-view.js';
import { RULE } from './scales.js';
import type { PlotOptions, Scene } from './scene.js';
import { element } from './svg.js';

/** Grey from 0.5 to 1, so that every colour is data and shows on a black page too. The curve keeps thin text dark. */
const PALE_GREY =
  element('feColorMatrix', { type: 'saturate', values: 0 }) +
  element(
    'feComponentTransfer',
    {},
    ['R', 'G', 'B'].map((channel) => element(`feFunc${channel}`, { type: 'table', tableValues: '.5 .56 .63 .76 1' })),
  );

interface PageParts extends Omit<FigureParts, 'body'> {
  /** Cut off at the page's edge, and under the AOIs. */
  clipped: string;
  /** Over everything. */
  marks?: string;
}

/** A figure whose body is the stimulus, with gaze drawn over it. */
export function pageFigure(scene: Scene, options: PlotOptions, view: PageView, parts: PageParts): string {
  const prefix = (options.idPrefix ?? parts.kind).replace(/[^a-z\d-]/gi, (unsafe) => `_${unsafe.charCodeAt(0)}_`);
  const size = { width: view.width, height: view.height };
  const outlines = (options.showAois ?? !scene.image) ? aoiOutlines(scene.aois, view) : undefined;
  const markup = [
    element('clipPath', { id: `${prefix}-page` }, element('rect', size)),
    element(
      'g',
      { 'clip-path': `url(#${prefix}-page)` },
      backdrop(scene, view, `${prefix}-grey`),
      parts.clipped,
      outlines?.markup ?? '',
    ),
    element('rect', { ...size, fill: 'none', stroke: RULE }),
    parts.marks ?? '',
  ];
  return figure(scene, options, {
    ...parts,
    body: { markup: markup.join(''), ...size },
    caption: [...parts.caption, ...view.caption(), outlines?.caption ?? false],
  });
}

function backdrop({ image, width, height }: Scene, view: PageView, filterId: string): string {
  const area = { x: 0, y: 0, width: view.width, height: view.height };
  if (!image) return element('rect', { ...area, fill: '#fafbfc' });
  // A renderer would open any other address, be it a file on the server.
  if ('href' in image && !image.href.startsWith('data:image/')) throw new Error('An image must be a data URL.');
  const transform = `scale(${view.scale}) translate(0 ${-view.shown.y})`;
  return (
    element(
      'filter',
      { id: filterId, filterUnits: 'userSpaceOnUse', ...area, 'color-interpolation-filters': 'sRGB' },
      PALE_GREY,
    ) +
    element(
      'g',
      { filter: `url(#${filterId})` },
      'href' in image
        ? element('image', { transform, width, height, preserveAspectRatio: 'none', href: image.href })
        : element('use', { transform, href: `#${image.useId}` }),
    )
  );
}
