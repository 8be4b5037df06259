import { describe, expect, it } from '@jest/globals';
import { extentOf } from './extent.js';
import { times } from './spec-support.js';

describe('extentOf', () => {
  const gaze = times(11, (i) => ({ x: 100 * i, y: 70 * i }));

  it('holds the gaze with a margin, and ignores wild points', () => {
    expect(extentOf(gaze)).toEqual({ width: 1050, height: 750 });
    expect(extentOf([...gaze, { x: 32_767, y: -1280 }, { x: NaN, y: 1e8 }])).toEqual(extentOf(gaze));
  });

  it('follows a few who scrolled far down a page', () => {
    const top = times(200, (i) => ({ x: 500, y: 4 * i }));
    const scrolled = times(12, (i) => ({ x: 500, y: 1000 + 400 * i }));
    expect(extentOf([...top, ...scrolled]).height).toBeGreaterThan(5400);
  });

  it('holds every AOI', () => {
    expect(extentOf(gaze, [{ name: 'footer', x: 0, y: 9000, width: 500, height: 100 }]).height).toBeGreaterThan(9100);
  });

  it('has a size for nothing', () => {
    expect(extentOf([])).toEqual({ width: 800, height: 600 });
  });
});
