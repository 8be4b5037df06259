import { describe, expect, it } from '@jest/globals';
import { MAX_CIRCLES, scanpath } from './scanpath.js';
import { caption, elements, path, scene, times, words } from './spec-support.js';

const dotsOf = (svg: string) => elements(svg, 'circle').filter(({ fill }) => fill !== 'none');
const labelAt = (svg: string, x: number, y: number) =>
  elements(svg, 'text').find((label) => Math.hypot(+label.x - x, +label.y - y) < 5)?.text;
const wandering = (count: number) => path(times(count, (i) => ({ x: (i * 37) % 800, y: (i * 53) % 600 })));

describe('scanpath', () => {
  it('gives circles areas in proportion to their durations, as in the legend', () => {
    const svg = scanpath(scene([path([1000, 250, 40].map((durationMs, i) => ({ x: 100 + 200 * i, durationMs })))]));
    const [second, quarter, brief] = dotsOf(svg).map(({ r }) => +r);
    expect(second / quarter).toBeCloseTo(2, 2);
    expect(second / brief).toBeCloseTo(5, 2);
    const samples = elements(svg, 'circle').filter(({ fill }) => fill === 'none');
    expect([+samples[1].r, +samples[3].r]).toEqual([quarter, second]);
  });

  it('scales and crops positions with the page', () => {
    const svg = scanpath(scene([path([{ x: 600, y: 1400 }])], { width: 1736, height: 3000 }), { fromY: 1000 });
    expect(dotsOf(svg)).toMatchObject([{ cx: '300', cy: '200' }]);
  });

  it('numbers in time order, and keeps the numbers of fixations out of view', () => {
    const fixations = [
      { x: 500, startMs: 900 },
      { x: 100, startMs: 0 },
      { x: -50, startMs: 400 },
    ];
    const svg = scanpath(scene([path(fixations)]));
    expect([labelAt(svg, 100, 300), labelAt(svg, 500, 300)]).toEqual(['1', '3']);
    expect(words(svg)).toEqual(expect.arrayContaining(['Start', 'End']));
    expect(svg).toContain('M100 300 -50 300');
    expect(svg).toContain('M-50 300 500 300');
  });

  it('leaves out numbers that would overlap, and counts them', () => {
    const svg = scanpath(scene([path(times(30, () => ({})))]));
    const written = elements(svg, 'text').filter(({ text, y }) => +text > 0 && +y > 250).length;
    expect(written).toBeLessThan(10);
    expect(caption(svg)).toContain(`no room for ${30 - written} numbers`);
  });

  it('gives each of a few recordings a colour and a name', () => {
    const svg = scanpath(scene(['Ann', 'Bo'].map((label) => ({ ...wandering(4), label }))));
    expect(new Set(dotsOf(svg).map(({ fill }) => fill)).size).toBe(2);
    expect(words(svg)).toEqual(expect.arrayContaining(['Ann', 'Bo']));
  });

  it.each([
    [200, 100, 'Thinned to 24 evenly spaced recordings of 200.'],
    [1, 5000, 'Thinned to the first 2,400 fixations of a recording.'],
    [10, 1000, 'Thinned to 6 evenly spaced recordings of 10, and to the first 400 fixations of a recording.'],
  ])('thins %d recordings of %d fixations, and says so', (recordings, fixations, sentence) => {
    const svg = scanpath(scene(times(recordings, () => wandering(fixations))));
    expect(dotsOf(svg)).toHaveLength(MAX_CIRCLES);
    expect(caption(svg)).toContain(sentence);
  });

  it('says when a circle is smaller than its duration', () => {
    const svg = scanpath(scene([path([{ durationMs: 4000 }, { durationMs: 60_000 }])]));
    expect(new Set(dotsOf(svg).map(({ r }) => r)).size).toBe(1);
    expect(caption(svg)).toContain('stop growing at 4,000 ms');
  });
});
