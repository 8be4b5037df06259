import { expect, it } from '@jest/globals';
import { folderWith, sightline } from '../support/command.js';
import { csv } from '../support/studies.js';

// Cohen's kappa of the table [[20, 5], [10, 15]] is (0.7 − 0.5) / (1 − 0.5).
const PAIRS = [
  [20, 'yes', ' Yes'],
  [5, 'yes', 'no'],
  [10, 'no', 'yes'],
  [15, 'NO', 'no'],
].flatMap(([count, ...values]) => Array(count).fill(values));

const cwd = folderWith({
  'wide.csv': csv(
    'item,A,B',
    PAIRS.map((values, item) => [item, ...values].join()),
  ),
  'long.csv': csv(
    'q,who,said',
    PAIRS.flatMap(([a, b], item) => [`${item},A,${a}`, `${item},B,${b}`]),
  ),
  'alike.csv': csv('A,B', 'yes,yes', 'yes,yes'),
  'levels.csv': csv('A,B', 'low,low', 'low,mid', 'mid,mid', 'high,high'),
});
const agreement = (...args) => sightline(['agreement', ...args], { cwd });
const measured = async (...args) => JSON.parse((await agreement(...args, '--json')).stdout);

it('gives the same kappa for a column an annotator as for a row a label', async () => {
  const expected = { items: 50, observed: expect.closeTo(0.7), cohenKappa: expect.closeTo(0.4) };
  expect(await measured('wide.csv')).toMatchObject(expected);
  expect(await measured('long.csv', '--columns', 'q,who,said')).toMatchObject(expected);
  expect((await agreement('wide.csv')).stdout).toMatch(
    /2 annotators, 50 shared items, 15 in dispute[^]*cohenKappa +0\.400/,
  );
});

it('refuses a table that could be read both ways', async () => {
  expect(await agreement('long.csv')).toMatchObject({ status: 1, stderr: expect.stringContaining('--columns') });
});

it('says why there is no kappa', async () => {
  expect(await measured('alike.csv')).toMatchObject({
    cohenKappa: null,
    reason: expect.stringContaining('same value'),
  });
});

it('weighs words in the order that it is told, and does not guess one', async () => {
  expect(await agreement('levels.csv', '--ordered')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('order'),
  });
  // They are 1/4 of a step apart, and 7/8 by chance.
  expect((await measured('levels.csv', '--ordered', '--values', 'low,mid,high')).linearKappa).toBeCloseTo(1 - 2 / 7);
});
