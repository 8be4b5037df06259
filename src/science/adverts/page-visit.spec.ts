import { expect, it } from '@jest/globals';
import { visitsOf } from './page-visit.js';
import { area, event, fixation, recording } from './spec-support.js';

const page = [
  area('lower', 0, 400, { kind: 'result' }),
  area('upper', 0, 200, { kind: 'result' }),
  area('top', 0, 0, { kind: 'advert' }),
  area('right', 200, 200, { kind: 'advert' }),
  area('panel', 200, 400, { kind: 'side' }),
];

it('sums up a result page, with its results numbered from the top and its adverts as one', () => {
  const fixations = [
    fixation(0, 10, 1, 1),
    fixation(10, 20, 1, 1),
    fixation(30, 40, 900, 1),
    fixation(70, 80, 1, 201),
    fixation(150, 10, 1, 1, 'article'),
    fixation(160, 5, 201, 401),
  ];
  const events = [
    event(5, 'click', { aoi: 'right' }),
    event(9, 'click', { x: 900, y: 1 }),
    event(99, 'click', { x: 1, y: 401 }),
  ];
  expect(visitsOf(recording({ page, article: [area('body', 0, 0)] }, { fixations, events }))).toEqual([
    {
      stimulus: 'page',
      dwells: [
        { area: 'result 2', kind: 'result', rank: 2, dwellMs: 0 },
        { area: 'result 1', kind: 'result', rank: 1, dwellMs: 80 },
        { area: 'adverts', kind: 'advert', rank: null, dwellMs: 30 },
        { area: 'side', kind: 'side', rank: null, dwellMs: 5 },
      ],
      scanpaths: [['adverts', 'result 1'], ['side']],
      clicks: [
        { area: 'adverts', timeMs: 5 },
        { area: 'result 2', timeMs: 99 },
      ],
      adverts: [
        { name: 'top', placement: 'above', looked: true, clicked: false },
        { name: 'right', placement: 'beside', looked: false, clicked: true },
      ],
    },
  ]);
});

it('keeps the ranks that are given', () => {
  const second = [area('x', 0, 0, { kind: 'result', rank: 11 }), area('y', 0, 200, { kind: 'result' })];
  const [{ dwells }] = visitsOf(recording({ page: second }, { fixations: [fixation(0, 1, 1, 1)] }));
  expect(dwells.map((dwell) => dwell.area)).toEqual(['result 11', 'result 12']);
});

it('does not take what was not measured for a no', () => {
  const [withoutGaze] = visitsOf(recording({ page }, { events: [event(0, 'pageview')] }));
  expect(withoutGaze).toMatchObject({ dwells: [], clicks: [], adverts: [{ looked: null, clicked: false }, {}] });
  const [withoutEvents] = visitsOf(recording({ page }, { fixations: [fixation(0, 1, 1, 1)] }));
  expect(withoutEvents).toMatchObject({ clicks: null, adverts: [{ looked: true, clicked: null }, {}] });
});
