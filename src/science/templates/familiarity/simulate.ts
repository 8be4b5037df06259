import type { Random } from '../../stats/random.js';
import { around, following, oneOf, pointIn } from '../draws.js';
import type { Person, Row } from '../template.js';
import { BLOCKS, PAGES, TASKS } from './pages.js';

const SIGNAL_WEIGHT = 1.5;
const SACCADE_MS = 30;

/** In standard scores. */
interface Viewing {
  /** Fewer fixations, and more of them on the menu. */
  ease: number;
  /** Longer fixations, and more of them on the picture. */
  lingering: number;
}

/** Familiarity shows as ease, and gender as lingering. Both ties are invented, and are no findings. */
export function simulateViewer({
  participant,
  index,
  random,
  effect,
}: Person): Record<'participants.csv' | 'familiarity.csv' | 'fixations.csv', Row[]> {
  const isFemale = index % 2 === 0;
  const answers = Object.fromEntries(PAGES.map((page) => [page, 1 + random.int(5)]));
  const fixations = TASKS.flatMap(({ task, page, activity }) => {
    const viewing = {
      ease: following(random, answers[page] <= 3 ? 1 : -1, SIGNAL_WEIGHT * effect),
      lingering: following(random, isFemale ? 1 : -1, SIGNAL_WEIGHT * effect),
    };
    const looks = simulateFixations(random, viewing, activity === 'browse' ? 70 : 45);
    return looks.map((fixation) => ({ participant, task, stimulus: page, ...fixation }));
  });
  return {
    'participants.csv': [{ participant, consent: 'yes', gender: isFemale ? 'female' : 'male' }],
    'familiarity.csv': [{ participant, ...answers }],
    'fixations.csv': fixations,
  };
}

function simulateFixations(random: Random, { ease, lingering }: Viewing, usualCount: number): Row[] {
  let clockMs = 0;
  return Array.from({ length: around(random, usualCount * Math.exp(-0.3 * ease), 0.08) }, () => {
    const start = clockMs;
    const end = start + around(random, 240 * Math.exp(0.18 * lingering));
    clockMs = end + SACCADE_MS;
    const drawnToMenu = random.next() < 0.12 * Math.exp(0.5 * ease);
    const drawnToPicture = random.next() < 0.15 * Math.exp(0.5 * lingering);
    const block = drawnToMenu ? BLOCKS.menu : drawnToPicture ? BLOCKS.picture : oneOf(random, Object.values(BLOCKS));
    return { start, end, ...pointIn(random, block) };
  });
}
