import type { Random } from '../../stats/random.js';
import { around, pointIn } from '../draws.js';
import type { Row } from '../template.js';
import type { PageArea, ResultPage } from './pages.js';
import type { UserType } from './user-types.js';

const SACCADE_MS = 30;

/** One look over a result page. `attention` is a standard score for each advert, by name. */
export function simulateVisit(
  random: Random,
  page: ResultPage,
  type: UserType,
  attention: Record<string, number>,
): { fixations: Row[]; events: Row[] } {
  const fixations: Row[] = [];
  const events: Row[] = [
    { time: 0, type: 'query', query: page.query },
    { time: 0, type: 'mousemove', x: 400, y: 60 },
  ];
  let clockMs = 300;

  for (const area of pathOver(random, page, type, attention)) {
    const isAdvert = area.kind === 'advert';
    const interest = isAdvert ? attention[area.aoi] : 1 - 0.4 * (area.rank || 4) + 0.5 * random.normal();
    const cursorFollows = interest + 0.7 * random.normal() > 0;
    for (let looks = 1 + around(random, 3 * Math.exp(0.6 * interest), 0.15); looks > 0; looks--) {
      const end = clockMs + around(random, 220);
      fixations.push({ start: clockMs, end, ...pointIn(random, area) });
      if (cursorFollows) events.push({ time: end, type: 'mousemove', ...pointIn(random, area) });
      clockMs = end + SACCADE_MS;
    }
    // Most adverts that are remembered get no click, which is what the method is about.
    if (cursorFollows && random.next() < (isAdvert ? 0.25 : 0.75))
      events.push({ ...events[events.length - 1], type: 'click', aoi: area.aoi });
  }
  return { fixations, events: [...events, { time: clockMs, type: 'end' }] };
}

function pathOver(
  random: Random,
  { areas }: ResultPage,
  type: UserType,
  attention: Record<string, number>,
): PageArea[] {
  let lastRank = 1;
  while (lastRank < areas.length && random.next() < type.depth) lastRank++;
  const path = areas.filter(({ aoi, kind, rank }) => {
    if (kind === 'advert') return attention[aoi] > -0.7;
    return rank === '' ? random.next() < type.sideways : rank <= lastRank;
  });
  return random.next() < type.returning ? [...path, ...areas.filter(({ rank }) => rank === 1)] : path;
}
