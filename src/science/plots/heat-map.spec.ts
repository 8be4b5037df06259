import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { sum } from '../stats/descriptive.js';
import { heatField, MAX_CELLS } from './heat-field.js';
import { heatMap } from './heat-map.js';
import { caption, elements, path, scene, times, words } from './spec-support.js';

const AREA = { x: 0, y: 0, width: 800, height: 600 };
const weightOf = ({ weight }: { weight: number }) => weight;

/** The points on the outer edge of each band, in the picture's px, for a map with one spot. */
function bandEdges(svg: string): number[][][] {
  return elements(svg, 'path').map(({ d }) => {
    const [startX, startY, , , ...steps] = d.split('z')[0].match(/-?\d+/g)!.map(Number);
    let [x, y] = [startX, startY];
    return times(steps.length / 2, (i) => [(x += steps[2 * i]) / 8, (y += steps[2 * i + 1]) / 8]);
  });
}

describe('heatField', () => {
  const point = fc.record({
    x: fc.integer({ min: 200, max: 600 }),
    y: fc.integer({ min: 200, max: 400 }),
    weight: fc.integer({ min: 1, max: 900 }),
  });

  it('is a sum of Gaussians, to within 3% of its peak, and integrates to the total weight', () => {
    const property = fc.property(
      fc.array(point, { minLength: 1, maxLength: 4 }),
      fc.integer({ min: 20, max: 45 }),
      (points, sigma) => {
        const { values, columns, origin, cellPx } = heatField(points, weightOf, AREA, sigma);
        const exact = Array.from(values, (_, i) => {
          const [atX, atY] = [origin.x + (i % columns) * cellPx, origin.y + Math.floor(i / columns) * cellPx];
          const terms = points.map(
            ({ x, y, weight }) => weight * Math.exp(-((x - atX) ** 2 + (y - atY) ** 2) / (2 * sigma ** 2)),
          );
          return sum(terms) / (2 * Math.PI * sigma ** 2);
        });
        const worst = Math.max(...exact.map((value, i) => Math.abs(value - values[i])));
        expect(worst / Math.max(...exact)).toBeLessThan(0.03);
        expect(sum(values) * cellPx ** 2).toBeCloseTo(sum(points.map(weightOf)), 6);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  it.each([
    [1920, 20_000],
    [1e7, 3],
    [1e6, 1e6],
  ])('keeps to few cells on %d × %d px', (width, height) => {
    expect(heatField([], weightOf, { ...AREA, width, height }, 1).values.length).toBeLessThan(2 * MAX_CELLS);
  });
});

describe('heatMap', () => {
  // With σ = 40 px, a fixation peaks at its weight × 10,000 / (2π × 1,600), which is 0.995 of it.
  const lone = path([{ x: 400, y: 300, durationMs: 950 }]);

  it.each([0, 200])('draws each band where the Gaussian crosses its threshold, cropped from y = %d', (fromY) => {
    const edges = bandEdges(heatMap(scene([lone]), { fromY }));
    for (const [band, threshold] of [
      [0, 25],
      [2, 100],
      [10, 500],
    ]) {
      const radius = 40 * Math.sqrt(2 * Math.log((0.995 * 950) / threshold));
      const errors = edges[band].map(([x, y]) => Math.abs(Math.hypot(x - 400, y + fromY - 300) - radius));
      expect(Math.max(...errors)).toBeLessThan(40 / 20);
    }
  });

  it('gives the mean of a group, in which a recording with no fixations counts', () => {
    const svg = heatMap(scene([path([{ durationMs: 804 }]), path([])]));
    expect(caption(svg)).toContain('The peak is 400,');
    expect(words(svg)).toContain('Fixation time, ms per 100 × 100 px, mean of recordings');
  });

  it('can count fixations instead of their time', () => {
    const svg = heatMap(scene([path(times(3, () => ({ durationMs: 700 })))]), { weight: 'count' });
    expect(caption(svg)).toContain('The peak is 3,');
  });

  it('does not let a spot that is cropped away set the scale', () => {
    const spots = path([
      { y: 100, durationMs: 201 },
      { y: 450, durationMs: 9000 },
    ]);
    expect(caption(heatMap(scene([spots]), { toY: 280 }))).toContain('The peak is 200,');
  });

  it('keeps to a given scale, and marks its top where the peak is above it', () => {
    expect(words(heatMap(scene([lone]), { heatMax: 4000 }))).toContain('4,000');
    expect(words(heatMap(scene([lone]), { heatMax: 400 }))).toContain('400+');
  });

  it('says when it had to widen the Gaussian', () => {
    const svg = heatMap(scene([lone], { width: 1920, height: 20_000 }), { sigmaPx: 5 });
    expect(caption(svg)).toContain('σ = 32 px. That is wider than 5 px');
  });

  it.each([{ sigmaPx: 0 }, { sigmaPx: NaN }, { sigmaPx: 1e9 }, { heatMax: 0 }])('refuses %o', (options) => {
    expect(() => heatMap(scene([lone]), options)).toThrow(`${Object.keys(options)[0]} must be`);
  });
});
