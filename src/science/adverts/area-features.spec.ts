import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { areaRowsOf } from './area-features.js';
import { nearestApproach } from './nearest-approach.js';
import { area, event, fixation, recording } from './spec-support.js';

const PAGE = [area('a', 0, 0), area('b', 0, 200)];
const move = (timeMs, x, y, stimulus = 'page') => event(timeMs, 'mousemove', { x, y, stimulus });
const column = (name, pages, streams) => areaRowsOf(recording(pages, streams)).map(({ values }) => values[name]);

describe('rows', () => {
  it('holds every feature of an AOI', () => {
    const page = [area('ad', 10, 20, { kind: 'advert', height: 50, text: 'Red shoes, cheap!' })];
    page.push(area('hit', 10, 200, { kind: 'result', rank: 1 }));
    const fixations = [
      [100, 200, 500],
      [300, 150, 30],
      [450, 250, 40],
      [700, 100, 500],
      [800, 50, 30],
    ].map(([startMs, durationMs, y]) => fixation(startMs, durationMs, 50, y));
    const events = [event(0, 'query', { query: 'red running shoes' }), move(10, 50, 30), move(40, 60, 30)];
    events.push(event(70, 'click', { x: 60, y: 30 }), move(100, 500, 30), move(200, 50, 30), event(250, 'end'));
    expect(areaRowsOf(recording({ page }, { fixations, events }))[0]).toEqual({
      stimulus: 'page',
      aoi: 'ad',
      values: {
        'look.dwellMs': 450,
        'look.fixationCount': 3,
        'look.visits': 2,
        'look.timeToFirstMs': 200,
        'cursor.dwellMs': 140,
        'cursor.visits': 2,
        'cursor.minDistancePx': 0,
        'cursor.clicked': 1,
        'layout.kind': 'advert',
        'layout.rank': null,
        'layout.x': 10,
        'layout.y': 20,
        'layout.width': 100,
        'layout.height': 50,
        'layout.areaPx': 5000,
        'layout.placement': 'above',
        'layout.queryOverlap': 2 / 4,
      },
    });
  });

  it('leaves out a stimulus that the recording was never on', () => {
    const rows = areaRowsOf(recording({ page: PAGE, other: PAGE }, { events: [move(0, 1, 1)] }));
    expect(rows.map(({ stimulus, aoi }) => `${stimulus} ${aoi}`)).toEqual(['page a', 'page b']);
  });

  it('has nulls for a stream that the recording lacks', () => {
    expect(column('look.dwellMs', { page: PAGE }, { events: [move(0, 1, 1)] })).toEqual([null, null]);
    expect(column('cursor.clicked', { page: PAGE }, { fixations: [fixation(0, 9, 1, 1)] })).toEqual([null, null]);
  });

  it('knows nothing of the mouse on a page with no events, nor of the gaze on one with no fixations', () => {
    const streams = { fixations: [fixation(0, 90, 1, 1)], events: [move(100, 1, 1, 'next'), move(130, 1, 1, 'next')] };
    const pages = { page: PAGE, next: PAGE };
    expect(column('look.dwellMs', pages, streams)).toEqual([90, 0, null, null]);
    expect(column('cursor.dwellMs', pages, streams)).toEqual([null, null, 30, 0]);
    expect(column('cursor.minDistancePx', pages, streams)).toEqual([null, null, 0, 199]);
  });
});

describe('cursor', () => {
  it.each([
    ['lasts through other events', [event(20, 'scroll', { x: 0, y: 250 }), move(50, 500, 0)], {}, 50],
    ['ends at a page view', [event(20, 'pageview'), move(50, 500, 0)], {}, 20],
    ['ends at a change of stimulus', [event(30, 'focus', { stimulus: 'next' }), move(50, 500, 0)], {}, 30],
    ["lasts to the recording's end", [], { endMs: 80 }, 80],
    ["does not outlast the recording's end", [move(500, 2, 2), move(600, 500, 0)], { endMs: 80 }, 80],
  ])('a position %s', (_, later, span, dwellMs) => {
    expect(column('cursor.dwellMs', { page: PAGE }, { events: [move(0, 1, 1), ...later], ...span })).toEqual([
      dwellMs,
      0,
    ]);
  });

  it('starts a new visit after a page view', () => {
    const events = [move(0, 1, 1), move(1, 2, 2), event(2, 'pageview'), move(3, 2, 2)];
    expect(column('cursor.visits', { page: PAGE }, { events })).toEqual([2, 0]);
  });

  it('measures distance to the nearest edge or corner', () => {
    const events = [move(0, 130, 140), move(1, 112, 250)];
    expect(column('cursor.minDistancePx', { page: PAGE }, { events })).toEqual([50, 12]);
  });

  it.each([
    ['by its position before its AOI', { x: 1, y: 1, aoi: 'b' }, [1, 0]],
    ['by its AOI where it has no position', { aoi: 'b' }, [0, 1]],
    ['nowhere on a bottom edge', { x: 1, y: 100 }, [0, 0]],
  ])('counts a click %s', (_, click, clicked) => {
    expect(column('cursor.clicked', { page: PAGE }, { events: [event(0, 'click', click)] })).toEqual(clicked);
  });

  it('counts a timed AOI only while it is visible', () => {
    const page = [area('late', 0, 0, { startMs: 100, endMs: 200 })];
    const events = [move(1000, 1, 1), event(1050, 'click', { x: 1, y: 1 }), move(1100, 107, 1), move(1200, 1, 1)];
    const [{ values }] = areaRowsOf(recording({ page }, { events }));
    expect(values).toMatchObject({ 'cursor.visits': 0, 'cursor.clicked': 0, 'cursor.minDistancePx': 7 });
  });

  it('finds the nearest approach that a look at every position finds', () => {
    const px = fc.integer({ min: 0, max: 500 });
    const steps = fc.array(fc.record({ x: px, y: px }), { minLength: 70, maxLength: 200 });
    const property = fc.property(steps, px, px, fc.nat(50), (points, left, top, fromMs) => {
      const path = points.map(({ x, y }, timeMs) => ({ x: x / 10 + 3 * timeMs, y, timeMs }));
      const clamp = (value, from) => Math.min(Math.max(value, from), from + 10);
      const all = path.slice(fromMs, fromMs + 60).map(({ x, y }) => Math.hypot(x - clamp(x, left), y - clamp(y, top)));
      const found = nearestApproach(path)({ x: left, y: top, width: 10, height: 10 }, fromMs, fromMs + 60);
      expect(found).toBeCloseTo(Math.min(...all), 8);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('layout', () => {
  const results = [area('first', 100, 200, { kind: 'result' }), area('second', 100, 500, { kind: 'result' })];

  it.each([
    ['above', 100, 105, 100],
    ['above', 0, 0, 1000],
    ['among', 100, 350, 100],
    ['below', 100, 595, 100],
    ['beside', 195, 350, 100],
    ['beside', 0, 0, 100],
  ])('places %s the results a box at %d, %d that is %d wide', (placement, x, y, width) => {
    const page = [area('ad', x, y, { width }), ...results];
    expect(column('layout.placement', { page }, { events: [move(0, 0, 0)] })).toEqual([placement, 'among', 'among']);
  });

  it('has no placement without results, and no overlap without a query', () => {
    const [{ values }] = areaRowsOf(
      recording({ page: [area('a', 0, 0, { text: 'cats' })] }, { events: [move(0, 0, 0)] }),
    );
    expect(values).toMatchObject({ 'layout.kind': 'region', 'layout.placement': null, 'layout.queryOverlap': null });
  });

  it.each([
    ['on the page before', [event(900, 'query', { query: 'dogs' }), event(1000, 'pageview', { stimulus: 'next' })]],
    [
      'just after its page',
      [event(1000, 'pageview', { stimulus: 'next' }), event(1001, 'query', { query: 'dogs', stimulus: 'next' })],
    ],
  ])('compares each page with its own query, where that is logged %s', (_, later) => {
    const page = [area('a', 0, 0, { text: 'cats' }), area('b', 0, 200, { text: 'dogs' })];
    const streams = { events: [event(0, 'query', { query: 'cats' }), ...later], endMs: 2000 };
    expect(column('layout.queryOverlap', { page, next: page }, streams)).toEqual([1, 0, 0, 1]);
  });
});
