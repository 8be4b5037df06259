import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { contentOf, datasetOf, exported, imported } from '../../src/science/exports/bids/spec-support.js';
import { realData } from '../support/real-data.js';

const { folder, describeWithData } = realData('vendor/bids');

function importExample() {
  return imported(new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))])));
}

describeWithData("the BIDS standard's own eye-tracking example", () => {
  it('gives its recording, screen, times and positions', async () => {
    const parts = await importExample();
    const [part] = parts.filter(({ blocks }) => blocks.length > 0);
    expect(part).toMatchObject({ participant: 'EP10', task: 'dots', attempt: 1 });
    expect(part.setup).toEqual({ width: 800, height: 600, widthMm: 290, heightMm: 180, distanceMm: 680 });

    const [{ timeMs, eyes }] = part.blocks;
    expect(Object.keys(eyes)).toEqual(['left']);
    expect(timeMs).toHaveLength(51);
    timeMs.forEach((time, index) => expect(time).toBeCloseTo(100 * index, 6));
    expect([eyes.left.x[0], eyes.left.y[0], eyes.left.pupil[0]].map(Math.round)).toEqual([85, 82, 1018]);
    // The file's fixations have no positions.
    expect(parts.flatMap(({ fixations = [] }) => fixations)).toEqual([]);
  });

  it('is the same after an export and another import', async () => {
    const parts = (await importExample()).filter(({ blocks }) => blocks.length > 0);
    expect(contentOf(await imported(await exported(datasetOf(parts))))).toEqual(contentOf(parts));
  });
});
