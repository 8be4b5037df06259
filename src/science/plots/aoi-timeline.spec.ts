import { describe, expect, it } from '@jest/globals';
import { aoiKey } from './aoi-key.js';
import { aoiTimeline, MAX_BARS } from './aoi-timeline.js';
import { caption, elements, path, scene, times, words } from './spec-support.js';
import { barsOf, sampledBars } from './timeline-bars.js';

const grid = (count: number) =>
  times(count, (i) => ({ name: `c${i}`, x: 200 * (i % 4), y: 40 * Math.floor(i / 4), width: 200, height: 40 }));
const look = (aoi: string | null, startMs: number | null, durationMs: number) => ({ aoi, startMs, durationMs });

/** Each bar as a reader would take it from the picture: its row's label, and its ends against the axis, in seconds. */
function readBars(svg: string): string[] {
  const labels = elements(svg, 'text');
  const xAt = (tick: string) => +labels.find(({ text }) => text === tick)!.x;
  const seconds = (x: number) => ((x - xAt('0')) / (xAt('1') - xAt('0'))).toFixed(2);
  const rowLabels = labels.filter(({ x }) => +x === xAt('0') - 8);
  return [...svg.matchAll(/M([\d.]+) ([\d.]+)h([\d.]+)v([\d.]+)/g)]
    .map((match) => {
      const [x, y, width, height] = match.slice(1).map(Number);
      const row = rowLabels.find((label) => +label.y > y && +label.y < y + height);
      return `${row?.text} ${seconds(x)} ${seconds(x + width)}`;
    })
    .sort();
}

describe('aoiTimeline', () => {
  it("counts each recording's time from its own onset, or else from its first fixation", () => {
    const svg = aoiTimeline(
      scene([
        path([look('c0', 5500, 500), look('c1', 7000, 1000)], { label: 'A', onsetMs: 5000 }),
        path([look('c1', 90_000, 250)], { label: 'B' }),
      ]),
    );
    expect(readBars(svg)).toEqual(['A 0.50 1.00', 'A 2.00 3.00', 'B 0.00 0.25']);
  });

  it('lays fixations with no times end to end, and gives one recording a row for each AOI', () => {
    const svg = aoiTimeline(scene([path([look('c1', null, 400), look(null, null, 600), look('c1', null, 1000)])]));
    expect(readBars(svg).filter((bar) => !bar.startsWith('All'))).toEqual([
      'No AOI 0.40 1.00',
      'c1 0.00 0.40',
      'c1 1.00 2.00',
    ]);
    expect(words(svg)).toEqual(expect.arrayContaining(['2.00 s', '1.40 s', '0.60 s']));
    expect(caption(svg)).toContain('laid end to end');
  });

  it("joins a group's fixations in one AOI over a saccade, and no longer gap", () => {
    const svg = aoiTimeline(scene([path([look('c0', 0, 400), look('c0', 500, 500), look('c0', 1200, 800)]), path([])]));
    expect(readBars(svg)).toEqual(['P1 0.00 1.00', 'P1 1.20 2.00']);
  });

  it('cuts a bar at the onset, and where the next begins', () => {
    expect(barsOf(path([look('a', 0, 50), look('b', 60, 300), look('c', 200, 100)], { onsetMs: 100 }))).toEqual([
      { aoi: 'b', fromMs: 0, toMs: 100 },
      { aoi: 'c', fromMs: 100, toMs: 200 },
    ]);
  });

  it('gathers the least seen of many AOIs in one row', () => {
    const svg = aoiTimeline(scene([path(times(70, (i) => look(`c${i}`, null, 100 + i)))], { aois: grid(100) }));
    expect(words(svg)).toEqual(expect.arrayContaining(['c10', 'c69', '10 other AOIs']));
    expect(words(svg)).not.toContain('c9');
    expect(caption(svg)).toContain('30 AOIs with no fixation');
  });

  it('thins rows and bars, and says so', () => {
    const busy = path(times(300, (i) => look(`c${i % 3}`, null, 100)));
    const svg = aoiTimeline(scene(times(250, () => busy)));
    expect(svg.match(/h-/g)!.length).toBeLessThanOrEqual(MAX_BARS);
    expect(caption(svg)).toMatch(/200 evenly spaced recordings of 250.*once every 300 ms/);
  });

  it('samples the AOI at the middle of each slot', () => {
    const bars = barsOf(path([look('a', 0, 40), look('b', 40, 20), look('c', 60, 70), look('d', 130, 170)]));
    expect(sampledBars(bars, 100)).toEqual([
      { aoi: 'b', fromMs: 0, toMs: 100 },
      { aoi: 'd', fromMs: 100, toMs: 300 },
    ]);
  });
});

describe('aoiKey', () => {
  it('gives a few AOIs different colours, whoever looked', () => {
    const { colours } = aoiKey(grid(4), ['c3']);
    expect(new Set(colours.values()).size).toBe(4);
    expect(aoiKey(grid(4), ['c2', null, 'c0']).colours).toEqual(colours);
  });

  it('makes many AOIs lighter down the page, in whatever order they were defined', () => {
    const { colours } = aoiKey(grid(50).toReversed(), []);
    const lightness = times(13, (row) => {
      const [red, green, blue] = Buffer.from(colours.get(`c${4 * row}`)!.slice(1), 'hex');
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    });
    expect(lightness).toEqual([...new Set(lightness)].sort((a, b) => a - b));
  });
});
