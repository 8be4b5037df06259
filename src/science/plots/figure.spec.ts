import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { aoiTimeline } from './aoi-timeline.js';
import { heatMap } from './heat-map.js';
import { scanpath } from './scanpath.js';
import { caption, elements, path, scene, times, words } from './spec-support.js';

const BOX = { x: 100, y: 100, width: 400, height: 200 };
const seen = [path([{}])];

describe.each(Object.entries({ heatMap, scanpath, aoiTimeline }))('%s', (_, draw) => {
  it('is an image with a title, which carries the note', () => {
    const svg = draw(scene(seen, { note: 'Simulated data' }), { widthPx: 1800 });
    expect(elements(svg, 'svg')).toMatchObject([{ role: 'img', width: '1800' }]);
    expect(elements(svg, 'title')[0].text).toMatch(/^A page.*recording P1.*Simulated data$/);
    expect(words(svg)).toContain('Simulated data');
  });

  it.each([1, 2])("keeps users' words as text, for %d recordings", (count) => {
    const name = '"><script>&\u0000\u202e\ud800';
    const paths = times(count, () => path([{ aoi: name }], { label: name }));
    const svg = draw(scene(paths, { title: name, note: name, aois: [{ name, ...BOX }] }), { idPrefix: name });
    expect(words(svg)).toContain('&quot;&gt;&lt;script&gt;&amp;  \ufffd');
    expect(svg).not.toMatch(/<script|[\p{Cc}\p{Cs}\u202e]|&(?!\w+;)/u);
  });

  it('shortens long words in the middle', () => {
    const name = `start${'\u0301W'.repeat(100_000)}end`;
    const svg = draw(scene([path([{ aoi: name }], { label: name })], { title: name, aois: [{ name, ...BOX }] }));
    expect(words(svg)[0]).toMatch(/^start.{1,50}….{1,50}end$/);
    expect(svg.length).toBeLessThan(50_000);
  });

  it.each([[[]], [[path([])]]])('says that there is nothing to show', (paths) => {
    expect(caption(draw(scene(paths)))).toContain('no fixations to show');
  });

  it('writes only finite numbers, whatever the fixations', () => {
    const place = fc.oneof(fc.integer({ min: -100, max: 900 }), fc.constantFrom(NaN, 1e300, -Infinity));
    const fixation = fc.record({
      x: place,
      y: place,
      startMs: fc.option(fc.constantFrom(-5, 0, 300, 1.7e12)),
      durationMs: fc.constantFrom(0, 0.01, 200, 1e9),
      aoi: fc.constantFrom(null, 'a', 'b'),
    });
    const property = fc.property(fc.array(fc.array(fixation, { maxLength: 5 }), { maxLength: 7 }), (paths) => {
      expect(draw(scene(paths.map((fixations) => path(fixations))))).not.toMatch(/NaN|Infinity|undefined|∞/);
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  it('refuses a width past its limit', () => {
    expect(() => draw(scene(seen), { widthPx: 4001 })).toThrow('200 to 4,000 px wide');
  });
});

describe.each(Object.entries({ heatMap, scanpath }))('the page under a %s', (_, draw) => {
  it('accounts for fixations off the page and outside the crop', () => {
    const paths = [path([{ x: -1 }, { x: 868 }, { y: 600 }, { y: 99 }, { y: 100 }, { y: 400 }])];
    expect(caption(draw(scene(paths), { fromY: 100, toY: 400 }))).toContain(
      'Only y = 100 to 400 is shown, which leaves out 2 fixations. 3 fixations fell outside the stimulus.',
    );
  });

  it('refuses a crop that misses the page', () => {
    expect(() => draw(scene(seen), { fromY: 700 })).toThrow('Choose a part of 0 to 600');
  });

  it('outlines each shape of AOI where there is no image, or on request', () => {
    const aois = [
      { name: 'oval', shape: 'ellipse' as const, ...BOX },
      { name: 'wedge', shape: 'polygon' as const, points: [100, 100, 500, 100, 300, 300], ...BOX },
    ];
    const svg = draw(scene(seen, { aois }));
    expect(elements(svg, 'ellipse')).toMatchObject([{ cx: '300', cy: '200', rx: '200', ry: '100' }]);
    expect(svg).toContain('M100 100 500 100 300 300z');
    const pictured = scene(seen, { aois, image: { useId: 'shot' } });
    expect(words(draw(pictured))).not.toContain('oval');
    expect(words(draw(pictured, { showAois: true }))).toContain('oval');
  });

  it('shares no id with another picture, and refers to nothing outside', () => {
    const ids = ['a b', 'a_b'].flatMap((idPrefix) =>
      draw(scene(seen, { image: { useId: 'shot' } }), { idPrefix }).match(/ id="[^"]*"/g),
    );
    expect(new Set(ids).size).toBe(4);
    expect(() => draw(scene(seen, { image: { href: 'page.png' } }))).toThrow('data URL');
  });

  it('draws a very long page narrower', () => {
    expect(+elements(draw(scene(seen, { height: 1e6 })), 'svg')[0].height).toBeLessThan(10_400);
  });
});
