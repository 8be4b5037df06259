import { expect, it } from '@jest/globals';
import { interestAreas } from './interest-areas.js';
import { visit } from './spec-support.js';

const results = (...dwellsMs) =>
  dwellsMs.map((dwellMs, i) => ({ area: `result ${i + 1}`, kind: 'result', rank: i + 1, dwellMs }));
const adverts = { area: 'adverts', kind: 'advert', rank: null, dwellMs: 5000 };

it('marks the results whose mean dwell is above that of all results', () => {
  const visits = [
    visit({ dwells: [...results(600, 0, 300), adverts] }),
    visit({ userType: 1, dwells: results(200, 400) }),
  ];
  const [everyone, first] = interestAreas(visits);
  expect(everyone).toEqual({
    userType: null,
    meanResultDwellMs: 1500 / 5,
    areas: [
      { area: 'adverts', kind: 'advert', shown: 1, meanDwellMs: 5000, isInteresting: false },
      { area: 'result 1', kind: 'result', shown: 2, meanDwellMs: 400, isInteresting: true },
      { area: 'result 2', kind: 'result', shown: 2, meanDwellMs: 200, isInteresting: false },
      { area: 'result 3', kind: 'result', shown: 1, meanDwellMs: 300, isInteresting: false },
    ],
  });
  expect(first.areas.map(({ isInteresting }) => isInteresting)).toEqual([false, true]);
});

it('marks none of equal dwells, however their mean is rounded', () => {
  const [{ areas }] = interestAreas([visit({ dwells: results(...Array(10).fill(0.1)) })]);
  expect(areas.filter(({ isInteresting }) => isInteresting)).toEqual([]);
});

it('has no mean without gaze', () => {
  expect(interestAreas([visit({})])).toEqual([{ userType: null, meanResultDwellMs: null, areas: [] }]);
});
