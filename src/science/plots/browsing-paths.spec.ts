import { expect, it } from '@jest/globals';
import { layOutPaths } from './browsing-paths-layout.js';
import { MAX_DRAWN_AREAS, pathsPicture } from './browsing-paths.js';
import { caption, elements, times, words } from './spec-support.js';

function pathsOf(areas, moves) {
  const counts = areas.map(() => areas.map(() => 0));
  for (const [from, to] of moves) counts[from][to]++;
  const frequent = moves.map(([from, to, share]) => ({ from: areas[from], to: areas[to], share }));
  return { userType: null, areas, counts, shares: [], frequent, paths: [] };
}

it('draws the areas that gaze passed through from the top, and labels each arrow', () => {
  const svg = pathsPicture(
    pathsOf(
      ['adverts', 'result 1', 'result 2', 'side'],
      [
        [0, 1, 0.666],
        [3, 0, 1],
      ],
    ),
  );
  expect(words(svg).slice(0, 5)).toEqual(['adverts', 'result 1', 'side', '67%', '100%']);
  expect(caption(svg)).toBe('adverts to result 1: 67%. side to adverts: 100%.');
  expect(svg).not.toMatch(/ id=|href|url\(|NaN/);
});

it('keeps names as text', () => {
  expect(pathsPicture(pathsOf(['<b>', 'a&b'], [[0, 1, 1]]))).not.toMatch(/<b>|a&b/);
});

it('says so when there is nothing to draw', () => {
  expect(words(pathsPicture(pathsOf([], [])))).toEqual(['No gaze transition is frequent.']);
});

it('says how much of too many it draws', () => {
  const svg = pathsPicture(
    pathsOf(
      times(50, (i) => `result ${i}`),
      times(49, (i) => [i, i + 1, 1]),
    ),
  );
  expect(elements(svg, 'rect')).toHaveLength(1 + MAX_DRAWN_AREAS);
  expect(words(svg).join(' ')).toContain('29 of 49 frequent transitions');
});

it('runs each arrow between its own rows, and no two along one line', () => {
  const links = times(25, (i) => ({ from: i % 5, to: Math.floor(i / 5) })).filter(({ from, to }) => from !== to);
  const { rows, routes } = layOutPaths(5, links);
  const rowAt = (y) => rows.findIndex((row) => y > row.y && y < row.y + row.height);
  expect(routes.map(({ fromY, toY }) => ({ from: rowAt(fromY), to: rowAt(toY) }))).toEqual(links);
  expect(new Set(routes.flatMap(({ side, fromY, toY }) => [side * fromY, side * toY])).size).toBe(2 * links.length);
  const holds = ({ fromY, toY }, y) => (y - fromY) * (y - toY) < 0;
  const meet = (a, b) => a.side === b.side && a.lane === b.lane && (holds(a, b.fromY) || holds(a, b.toY));
  expect(routes.filter((a) => routes.some((b) => meet(a, b)))).toEqual([]);
});
