import { expect, it } from '@jest/globals';
import { browsingPaths } from './browsing-paths.js';
import { MAX_PATHS, mergePaths } from './merge-paths.js';
import { visit } from './spec-support.js';

const [ADS, TWO, TEN] = ['adverts', 'result 2', 'result 10'];
const dwells = [
  { area: 'side', kind: 'side', rank: null },
  { area: TEN, kind: 'result', rank: 10 },
  { area: TWO, kind: 'result', rank: 2 },
  { area: ADS, kind: 'advert', rank: null },
].map((part) => ({ ...part, dwellMs: 0 }));

it('counts transitions within each stay, and merges those at or above the share', () => {
  const visits = [
    visit({ dwells, userType: 1, scanpaths: [...Array(4).fill([ADS, TWO]), [TWO, TEN]] }),
    visit({ dwells, userType: 2, scanpaths: [[ADS, 'side']] }),
  ];
  const [everyone, , second] = browsingPaths(visits);
  expect(everyone).toEqual({
    userType: null,
    areas: [ADS, TWO, TEN, 'side'],
    counts: [
      [0, 4, 0, 1],
      [0, 0, 1, 0],
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ],
    shares: [[0, 0.8, 0, 0.2], [0, 0, 1, 0], Array(4).fill(null), Array(4).fill(null)],
    frequent: [
      { from: ADS, to: TWO, share: 0.8 },
      { from: ADS, to: 'side', share: 0.2 },
      { from: TWO, to: TEN, share: 1 },
    ],
    paths: [
      [ADS, TWO, TEN],
      [ADS, 'side'],
    ],
  });
  expect(second).toMatchObject({ userType: 2, paths: [[ADS, 'side']] });
  expect(browsingPaths(visits, { minShare: 0.21 })[0].paths).toEqual([[ADS, TWO, TEN]]);
  expect(browsingPaths(visits, { minShare: 0 })[0].frequent).toHaveLength(3);
});

it.each([
  ['', []],
  ['bc ab cd', ['abcd']],
  ['ab ba bc cb', ['abc', 'cba']],
  ['ab bc ca', ['abc', 'bca', 'cab']],
  ['ac bc cd ce', ['acd', 'ace', 'bcd', 'bce']],
])('merges "%s" into whole paths with no area twice', (pairs, expected) => {
  const moves = (pairs.match(/\w\w/g) ?? []).map(([from, to]) => ({ from, to, count: 1 }));
  expect(
    mergePaths(moves)
      .map((path) => path.join(''))
      .sort(),
  ).toEqual(expected);
});

it('puts a path with a rare move after one without', () => {
  const moves = [
    ['a', 'b', 1],
    ['b', 'c', 90],
    ['x', 'y', 5],
  ].map(([from, to, count]) => ({ from, to, count }));
  expect(mergePaths(moves).map((path) => path.join(''))).toEqual(['xy', 'abc']);
});

it('gives a few whole paths where every transition is frequent', () => {
  const areas = [...'abcdefghijklmnopqrst'];
  const moves = areas.flatMap((from) => areas.filter((to) => to !== from).map((to) => ({ from, to, count: 1 })));
  expect(mergePaths(moves).map((path) => path.toSorted())).toEqual(Array(MAX_PATHS).fill(areas));
});
