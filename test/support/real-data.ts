import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from '@jest/globals';

/** A folder of the public data, and a `describe` that skips, and says so, where it is absent. */
export function realData(name) {
  const folder = resolve(process.env.SIGHTLINE_DATA ?? '../shared/data', name);
  if (existsSync(folder)) return { folder, describeWithData: describe };
  if (process.env.SIGHTLINE_REQUIRE_DATA) throw new Error(`The real data is not in ${folder}.`);
  process.stderr.write(`Skipping the tests on real data, which is not in ${folder}. Set SIGHTLINE_DATA.\n`);
  return { folder, describeWithData: describe.skip };
}
