import { createRequire } from 'node:module';
import { renderAsync } from '@resvg/resvg-js';
import sharp from 'sharp';

const FONT_FILES = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((name) =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}`),
);

/** 160 MB while it is drawn. */
export const MAX_PNG_PIXELS = 40_000_000;

// Its cache would keep decoded pages in memory.
sharp.cache(false);

/** Off the event loop, and in a bundled font, so that it looks the same on every server. Too large a zoom is lowered. */
export async function toPng(svg: string, zoom = 1): Promise<Buffer> {
  const font = { fontFiles: FONT_FILES, loadSystemFonts: false, defaultFontFamily: 'DejaVu Sans' };
  const value = Math.min(zoom, Math.sqrt(MAX_PNG_PIXELS / (sizeOf(svg, 'width') * sizeOf(svg, 'height'))));
  return (await renderAsync(svg, { font, fitTo: { mode: 'zoom', value } })).asPng();
}

/** Read from the opening tag, since the renderer would tell it only after parsing the whole on the event loop. */
function sizeOf(svg: string, side: 'width' | 'height'): number {
  return Number(new RegExp(`<svg[^>]* ${side}="([\\d.]+)"`).exec(svg)?.[1] ?? 1);
}

/** An image to embed in an SVG, no wider than it will be shown. */
export async function toDataUrl(image: Uint8Array, maxWidthPx: number): Promise<string> {
  const jpeg = await sharp(image, { autoOrient: true })
    .resize({ width: maxWidthPx, withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 80 })
    .toBuffer();
  return `data:image/jpeg;base64,${jpeg.toString('base64')}`;
}
