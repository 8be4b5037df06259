import { bodyWidthPx, PICTURE_WIDTH_PX } from './figure.js';
import { FONT_PX, shortened, wrapped } from './lettering.js';
import { INK, PAPER, QUIET_INK } from './scales.js';
import { type Block, element, escaped, moved, text } from './svg.js';

/** Looks as `figure` does, which takes only a scene of fixations. */
export function framed(fullTitle: string, subtitle: string, blocks: Block[], caption: string): string {
  const [width, room] = [PICTURE_WIDTH_PX.usual, bodyWidthPx({})];
  const margin = (width - room) / 2;
  const title = shortened(fullTitle, room, 20);
  const heading =
    text(title, 0, 14, { 'font-size': 17, 'font-weight': 'bold' }) + text(subtitle, 0, 35, { fill: QUIET_INK });
  const lines = wrapped(caption, room, 12).map((line, i) =>
    text(line, 0, 11 + 17 * i, { 'font-size': 12, fill: QUIET_INK }),
  );

  let height = margin;
  const stacked = [{ markup: heading, height: 40 }, ...blocks, { markup: lines.join(''), height: 17 * lines.length }]
    .filter((block) => block.height > 0)
    .map((block) => {
      const markup = moved(margin, height, block.markup);
      height += Math.ceil(block.height) + 12;
      return markup;
    });
  const lettering = { 'font-family': 'DejaVu Sans,Verdana,sans-serif', 'font-size': FONT_PX, fill: INK };
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      ...lettering,
    },
    element('title', {}, escaped(`${title}. ${subtitle}`)),
    element('desc', {}, escaped(caption)),
    element('rect', { width, height, fill: PAPER }),
    stacked,
  );
}
