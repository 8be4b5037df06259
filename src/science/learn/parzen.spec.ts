import { expect, it } from '@jest/globals';
import { quantile } from '../stats/descriptive.js';
import { createRandom, type Random } from '../stats/random.js';
import { isTunable, proposeSettings, type Trial } from './parzen.js';
import type { SettingRules, Settings } from './settings.js';

const KERNELS = ['linear', 'rbf', 'poly'];
const RULES: SettingRules = {
  rate: { default: 0, min: 0, max: 100, search: { low: 1e-4, high: 10, log: true } },
  depth: { default: 5, min: 1, max: 99, whole: true, search: { low: 1, high: 30 } },
  kernel: { default: 'linear', choices: KERNELS, search: true },
  epochs: { default: 200, min: 1, max: 1000, whole: true },
};

/** Peaks at 0, for a rate of 0.01, a depth of 21 and rbf. */
function hill({ rate, depth, kernel }: Settings): number {
  return -((Math.log10(Number(rate)) + 2) ** 2) - ((Number(depth) - 21) / 8) ** 2 - Number(kernel !== 'rbf');
}

function search(count: number, seed: number, { rules = RULES, fixed = {}, scoreOf = hill } = {}): Trial[] {
  const random = createRandom(seed);
  const trials: Trial[] = [];
  while (trials.length < count) {
    const settings = proposeSettings(rules, fixed, trials, random);
    trials.push({ settings, score: scoreOf(settings) });
  }
  return trials;
}

const valuesOf = (name: string, trials: Trial[]) => trials.map((trial) => trial.settings[name]);
const medianOverSeeds = (scores: (seed: number) => number[]) =>
  quantile(
    [...Array(15).keys()].map((seed) => Math.max(...scores(seed))),
    0.5,
  )!;

it('starts with the defaults, but for what is fixed', () => {
  expect(proposeSettings(RULES, { depth: 7 }, [], createRandom(1))).toEqual({
    rate: 0,
    depth: 7,
    kernel: 'linear',
    epochs: 200,
  });
});

it('can tune only what has a search and is not fixed', () => {
  expect(isTunable(RULES, { rate: 1, depth: 2 })).toBe(true);
  expect(isTunable(RULES, { rate: 1, depth: 2, kernel: 'rbf' })).toBe(false);
  expect(isTunable({}, {})).toBe(false);
});

it('proposes short values within range, and leaves the rest alone', () => {
  for (const { settings } of search(60, 1, { fixed: { kernel: 'poly' } }).slice(1)) {
    const rate = Number(settings.rate);
    expect(settings).toMatchObject({ rate: Number(rate.toPrecision(4)), kernel: 'poly', epochs: 200 });
    expect(rate >= 1e-4 && rate <= 10).toBe(true);
    expect(Array.from({ length: 30 }, (_, i) => i + 1)).toContain(settings.depth);
  }
});

it('gives the same trials for the same seed', () => {
  expect(search(20, 1)).toEqual(search(20, 1));
  expect(search(20, 1)).not.toEqual(search(20, 2));
});

it('comes at least five times nearer to a peak than random search does', () => {
  const guess = (random: Random) =>
    hill({ rate: 10 ** (5 * random.next() - 4), depth: 1 + random.int(30), kernel: KERNELS[random.int(3)] });
  const byChance = medianOverSeeds((seed) => Array.from({ length: 60 }, (_, i) => guess(createRandom(seed, i))));
  expect(medianOverSeeds((seed) => search(60, seed).map((trial) => trial.score))).toBeGreaterThan(byChance / 5);
});

it('reaches the end of a range', () => {
  const trials = search(40, 1, { rules: { rate: RULES.rate }, scoreOf: ({ rate }) => Number(rate) });
  expect(valuesOf('rate', trials)).toContain(10);
});

it('tries every choice before it repeats one, and then repeats the best', () => {
  const kernels = valuesOf('kernel', search(11, 1, { fixed: { rate: 0.01, depth: 21 } }));
  expect(kernels.slice(0, 3).sort()).toEqual(KERNELS.toSorted());
  expect(kernels.at(-1)).toBe('rbf');
});

it('moves away from settings that have no score', () => {
  const scoreOf = ({ rate }: Settings) => (Number(rate) < 0.03 ? NaN : 1);
  const later = search(30, 1, { rules: { rate: RULES.rate }, scoreOf }).slice(10);
  expect(later.filter((trial) => trial.score === 1).length).toBeGreaterThan(15);
});
