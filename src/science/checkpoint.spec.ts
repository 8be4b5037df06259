import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { atCheckpoint } from './checkpoint.js';
import { recordingValues } from './feature-sets.js';
import { loadLanguage } from './search/language.js';
import { EVENT_TYPES } from './streams.js';

const language = await loadLanguage(null);
const UNKNOWN = { startMs: null, endMs: null };

const eventsBetween = (min: number, max: number) =>
  fc.array(
    fc.record({
      timeMs: fc.integer({ min, max }),
      type: fc.constantFrom(...EVENT_TYPES),
      x: fc.nat(500),
      y: fc.nat(500),
      url: fc.constantFrom('https://www.bing.com/search?q=bees', 'https://example.org/', null),
      query: fc.constantFrom('why bees', 'honey'),
      key: fc.constantFrom('character', 'backspace'),
      aoi: fc.constant(null),
      stimulus: fc.constant('page'),
    }),
    { minLength: 1, maxLength: 30 },
  );

/** With a fixation that ends at each event. */
function recordingOf(events) {
  const sorted = events.toSorted((a, b) => a.timeMs - b.timeMs);
  return {
    fixations: sorted.map(({ timeMs, x, y }) => ({
      x,
      y,
      startMs: timeMs - 90,
      endMs: timeMs,
      durationMs: 90,
      stimulus: 'page',
    })),
    aoisByStimulus: new Map([['page', [{ name: 'top', x: 0, y: 0, width: 500, height: 250 }]]]),
    browsing: { events: sorted, ...UNKNOWN, prompt: 'Why do bees make honey?', language, engines: [] },
  };
}

it('gives the same features at a checkpoint, whatever comes after it and whenever the task ends', () => {
  const later = eventsBetween(10_001, 99_000);
  const property = fc.property(eventsBetween(0, 10_000), later, later, (before, one, another) => {
    const early = [{ ...before[0], timeMs: 0 }, ...before];
    const featuresWith = (after, known) => recordingValues(atCheckpoint(recordingOf([...early, ...after]), known, 10)!);
    const features = featuresWith(one, UNKNOWN);
    expect(features).toMatchObject({ 'search.taskTimeS': 10, 'gaze.fixationCount': early.length });
    expect(featuresWith(another, UNKNOWN)).toEqual(features);
    expect(featuresWith([], { startMs: 0, endMs: 500_000 })).toEqual(features);
  });
  fc.assert(property, { seed: 1 });
});

it("counts from the recording's own start, and has nothing for one that has ended", () => {
  const recording = recordingOf(
    [4000, 9000].map((timeMs) => ({ timeMs, type: 'click', x: 1, y: 1, stimulus: 'page' })),
  );
  expect(atCheckpoint(recording, { startMs: 0, endMs: null }, 3)!.browsing!.events).toHaveLength(0);
  expect(atCheckpoint(recording, UNKNOWN, 3)!.browsing!.events).toHaveLength(1);
  expect(atCheckpoint(recording, UNKNOWN, 5)).toBeNull();
  expect(atCheckpoint({ ...recording, browsing: undefined }, UNKNOWN, 5)!.fixations).toHaveLength(1);
});
