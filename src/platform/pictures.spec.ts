import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { heatMap } from '../science/plots/heat-map.js';
import { scene } from '../science/plots/spec-support.js';
import { MAX_PNG_PIXELS, toDataUrl, toPng } from './pictures.js';

const svg = (width: number, height: number, content = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`;
const black = () =>
  sharp({ create: { width: 1736, height: 1200, channels: 3, background: 'black' } })
    .png()
    .toBuffer();

describe('toPng', () => {
  it('draws text in its own font', async () => {
    const { channels } = await sharp(await toPng(svg(60, 20, '<text y="15">Gaze</text>'))).stats();
    expect(channels[3].max).toBeGreaterThan(200);
  });

  it('zooms, but not past its limit', async () => {
    expect(await sharp(await toPng(svg(60, 20), 2)).metadata()).toMatchObject({ width: 120, height: 40 });
    const { width, height } = await sharp(await toPng(svg(1000, 4000), 4)).metadata();
    expect((width * height) / MAX_PNG_PIXELS).toBeCloseTo(1, 2);
  });

  it('shows a black stimulus as mid grey', async () => {
    const png = await toPng(heatMap(scene([], { image: { href: await toDataUrl(await black(), 400) } })));
    const [red] = await sharp(png).extract({ left: 450, top: 300, width: 1, height: 1 }).raw().toBuffer();
    expect(Math.abs(red - 127.5)).toBeLessThan(2);
  });
});

describe('toDataUrl', () => {
  it.each([
    [868, 868],
    [5000, 1736],
  ])('with room for %d px makes an image %d px wide', async (maxWidthPx, width) => {
    const [, base64] = (await toDataUrl(await black(), maxWidthPx)).split(',');
    expect(await sharp(Buffer.from(base64, 'base64')).metadata()).toMatchObject({ format: 'jpeg', width });
  });
});
