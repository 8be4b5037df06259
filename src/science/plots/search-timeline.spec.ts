import { expect, it } from '@jest/globals';
import { at, browsing, query, view } from '../search/spec-support.js';
import { searchTimeline } from './search-timeline.js';
import { caption, elements, times, words } from './spec-support.js';

const draw = (events, given = {}) => searchTimeline(browsing(events, given), 'P1 <pandas>');

it('puts search pages above other pages, each with its host and total', () => {
  const svg = draw([
    view(0, 'https://zoo.example/'),
    view(4000, 'https://www.google.nl/search?q=red+panda'),
    at(5000, 'click'),
    view(7000, 'https://zoo.example/panda'),
    at(10_000, 'end'),
  ]);
  expect(words(svg).join('|')).toContain(
    'Queries|1|google.nl|3.0 s|zoo.example|7.0 s|Clicks|1|Typing|0|1|4.0 s|red panda',
  );
});

it("places a mark by its time from the recording's start", () => {
  const svg = draw([at(6000, 'key')], { startMs: 1000, endMs: 11_000 });
  const tick = elements(svg, 'text').find(({ text }) => text === '5');
  const mark = elements(svg, 'path').find(({ fill }) => fill === '#117733');
  expect(parseFloat(mark.d.slice(1))).toBeCloseTo(Number(tick.x), 1);
});

it('keeps titles and queries as text', () => {
  const svg = draw([query(0, '<script>a</script>'), at(1000, 'end')]);
  expect(words(svg)).toEqual(expect.arrayContaining(['P1 &lt;pandas&gt;', '&lt;script&gt;a&lt;/script&gt;']));
});

it('stays small however many events there are, and says what it thinned', () => {
  const events = times(2000, (i) => [query(i, `q${i}`), view(i, `https://s${i % 50}.example/`), at(i, 'key')]);
  const svg = draw(events.flat());
  expect(svg.length).toBeLessThan(60_000);
  expect(words(svg)).toEqual(expect.arrayContaining(['39 other sites', 'q0', 'q1999']));
  expect(caption(svg)).toContain('40 evenly spaced queries of 2,000');
});

it('says so where there is nothing to draw', () => {
  expect(caption(draw([]))).toContain('no events');
  expect(caption(draw([at(5, 'click')]))).toContain('no length');
});
