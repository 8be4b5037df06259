import { describe, expect, it } from '@jest/globals';
import { loadLanguage } from './language.js';
import { searchFeatures } from './search-features.js';
import { at, browsing, move, query, view } from './spec-support.js';

const features = (events, given = {}) =>
  searchFeatures.compute({ fixations: [], aoisByStimulus: new Map(), browsing: browsing(events, given) });
const key = (timeMs, kind = 'character') => at(timeMs, 'key', { key: kind });

describe('each feature has the value of its definition', () => {
  const events = [
    view(0, 'https://www.google.com/'),
    ...[key(1000), key(1200, 'backspace'), key(1500), key(2000, 'enter')],
    view(2000, 'https://www.google.com/search?q=red+pandas'),
    ...[move(3000, 0, 0), move(3100, 30, 40), move(3100, 36, 48)],
    at(3200, 'hover'),
    ...[move(3600, 36, 28), move(3700, 12, 35)],
    at(4000, 'click'),
    view(5000, 'https://zoo.example/panda#food'),
    move(6000, 500, 500),
    ...[at(7000, 'scroll'), at(7100, 'scroll'), at(7200, 'scroll')],
    at(9000, 'back'),
    view(9000, 'https://www.google.com/search?q=red+pandas'),
    ...[key(10_000, 'backspace'), key(10_500)],
    view(11_000, 'https://www.google.com/search?q=Where+is+the+red+panda%3F'),
    ...[key(11_500), key(11_500)],
    view(12_000, 'https://www.google.com/search?q=the+panda+eats&tbm=isch'),
    view(15_000, 'https://www.google.com/search?q=panda'),
    ...[at(16_000, 'click'), view(16_000, 'https://zoo.example/panda#home')],
    at(20_000, 'end'),
  ];
  const expected = {
    taskTimeS: 20,
    // Of 2, 5, 3 and 1 words. Going back to the first is no new query.
    queryCount: 4,
    queryLengthMean: 11 / 4,
    queryLengthSd: Math.sqrt((0.75 ** 2 + 2.25 ** 2 + 0.25 ** 2 + 1.75 ** 2) / 3),
    queryDistanceMean: (5 / 6 + 4 / 6 + 2 / 3) / 3,
    queriesLengthened: 1,
    queriesShortened: 2,
    // From "Find the red panda."
    taskDistanceMean: (4 / 5 + 3 / 6 + 3 / 5 + 3 / 4) / 4,
    questionWord: 1,
    // where, is, the; the
    stopWordsMean: 4 / 4,
    // is; eats
    verbsMean: 2 / 4,
    nounsMean: 4 / 4,
    adjectivesMean: 2 / 4,
    pageVisits: 8,
    visitsPerPage: 8 / 6,
    pageTimeMeanS: 20 / 8,
    searchTimeS: 5 + 7,
    backCount: 1,
    clicks: 2,
    scrolls: 3,
    backspaces: 2,
    mouseMoves: 6,
    mouseMovesPerS: 6 / 20,
    // 3 keys after the first in 1 s, and 1 in 0.5 s. The third burst takes no time.
    typingPerMin: (180 + 120) / 2,
    // No move leads to the position on the next page.
    moveDistanceMeanPx: (50 + 10 + 20 + 25) / 4,
    moveDistanceSdPx: Math.sqrt((23.75 ** 2 + 16.25 ** 2 + 6.25 ** 2 + 1.25 ** 2) / 3),
    moveHorizontalMeanPx: (30 + 6 + 0 + 24) / 4,
    moveVerticalMeanPx: (40 + 8 + 20 + 7) / 4,
    moveVerticalRatio: 75 / 60,
    moveSpeedMeanPxPerS: (50 / 0.1 + 20 / 0.5 + 25 / 0.1) / 3,
    // The hover parts two strokes.
    strokeDistanceMeanPx: (60 + 25) / 2,
    revisits: 2,
    imageSearchShare: 3 / 20,
  };

  it.each(Object.entries(expected))('%s', async (name, value) => {
    const given = { language: await loadLanguage('en'), prompt: 'Find the red panda.' };
    expect(features(events, given)[name]).toBeCloseTo(value, 9);
  });

  it('and there are no others', () => expect(searchFeatures.features).toEqual(Object.keys(expected)));
});

it('has no values without events', () => {
  expect(searchFeatures.compute({ fixations: [], aoisByStimulus: new Map() })).toBeNull();
  expect(features([])).toBeNull();
  expect(features([at(50, 'click')], { endMs: 10 })).toBeNull();
  expect(features([at(50, 'click')], { startMs: 60 })).toBeNull();
});

it('gives 0 only for counts and totals, and leaves what is undefined missing', () => {
  const known = Object.entries(features([at(5, 'focus')])).filter(([, value]) => value !== null);
  const zeros = `taskTimeS queryCount queriesLengthened queriesShortened pageVisits searchTimeS backCount clicks scrolls
    backspaces mouseMoves revisits`;
  expect(known).toEqual(zeros.split(/\s+/).map((name) => [name, 0]));
});

it('counts idle time up to a known end, and no event outside the start and end', () => {
  const events = [at(999, 'click'), at(1000, 'click'), view(2000, null), at(9000, 'click'), at(9001, 'click')];
  expect(features(events, { startMs: 1000, endMs: 9000 })).toMatchObject({ taskTimeS: 8, clicks: 2 });
  expect(features(events, { endMs: 60_000 })).toMatchObject({ taskTimeS: 59.001, pageTimeMeanS: 58 });
});

it('takes queries from addresses only where there is no query event before the end', () => {
  const events = [view(0, 'https://bing.com/search?q=one'), query(5000, 'two words'), query(6000, 'Two, words!')];
  expect(features(events)).toMatchObject({ queryCount: 1, queryLengthMean: 2 });
  expect(features(events, { endMs: 4000 })).toMatchObject({ queryCount: 1, queryLengthMean: 1 });
});

it('counts the same words in another order as a new query', () => {
  expect(features([query(0, 'red panda'), query(1, 'panda red')])).toMatchObject({
    queryCount: 2,
    queryDistanceMean: 0,
  });
});

it('counts page views with no address as one page', () => {
  expect(features([view(0, null), view(1, null)])).toMatchObject({ visitsPerPage: 2, revisits: 1 });
});

it('passes over a mousemove with no position', () => {
  expect(features([move(0, 10, 10), at(1, 'mousemove'), move(2, 10, 15)])).toMatchObject({
    mouseMoves: 3,
    moveDistanceMeanPx: 5,
    strokeDistanceMeanPx: 5,
    moveVerticalRatio: null,
  });
});
