import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { measureAgreement } from '../../src/science/agreement/agreement.js';
import { goldOf } from '../../src/science/agreement/gold.js';
import { groupBy } from '../../src/science/collections.js';
import { Findings } from '../../src/science/formats/findings.js';
import { readRatings } from '../../src/science/formats/ratings/read-ratings.js';
import { realData } from '../support/real-data.js';

const { folder, describeWithData } = realData('.');
const DUCKS = 'agreement/crowd_duck_answer.csv';
const columns = ['question', 'worker', 'answer'];

async function read(file, options = {}) {
  const findings = new Findings();
  const ratings = await readRatings({ open: () => createReadStream(join(folder, file)) }, options, findings);
  findings.throwIfFaulty();
  return ratings;
}

describeWithData('published tables of ratings', () => {
  it.each([
    ['agreement/fleiss1971_diagnoses.csv', {}, 6, { fleissKappa: 0.430245 }],
    ['agreement/krippendorff_example.csv', {}, 4, { krippendorffAlpha: 0.7434 }],
    [
      'agreement/krippendorff_example.csv',
      { ordered: true },
      4,
      { nominalAlpha: 0.7434, krippendorffAlpha: 0.8154, intervalAlpha: 0.8491 },
    ],
    [
      'agreement/stuart1953_vision.csv',
      { ordered: true },
      6,
      { cohenKappa: 0.595389, linearKappa: 0.65238, quadraticKappa: 0.702334 },
    ],
    [DUCKS, { columns }, 6, { fleissKappa: 0.125293 }],
    ['studies/reading-age/line-labels.csv', {}, 6, { items: 10245, cohenKappa: 0.968064 }],
    [
      'studies/search-tasks/satisfaction-labels.csv',
      { ordered: true },
      6,
      { cohenKappa: 0.008427, linearKappa: 0.070513, quadraticKappa: 0.121617 },
    ],
  ])('gives the figures of %s with %j', async (file, options, digits, figures) => {
    const agreement = measureAgreement(await read(file, options), options);
    for (const [name, figure] of Object.entries(figures)) expect(agreement[name]).toBeCloseTo(figure, digits);
  });

  it("refuses the crowd's table until its columns are named", async () => {
    await expect(read(DUCKS)).rejects.toThrow('--columns');
  });

  it('finds the majority of the crowd right about 82 of 108 ducks', async () => {
    const lines = readFileSync(join(folder, 'agreement/crowd_duck_truth.csv'), 'utf8').trim().split(/\r?\n/);
    const truth = new Map(lines.map((line) => line.split(',')));
    const items = [...groupBy(await read(DUCKS, { columns }), ({ item }) => item)];
    const right = items.filter(
      ([item, ratings]) =>
        goldOf({ values: ratings.map(({ value }) => value), rule: 'majority' }).value === truth.get(item),
    );
    expect([right.length, items.length]).toEqual([82, 108]);
  });
});
