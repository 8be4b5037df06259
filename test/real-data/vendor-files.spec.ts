import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { inspect } from '../../src/science/formats/inspect.js';
import { AS_P, messageOf, readFile } from '../../src/science/formats/streams/spec-support.js';
import { realData } from '../support/real-data.js';

const { folder, describeWithData } = realData('vendor');
const textOf = (name: string): string => readFileSync(join(folder, name), 'utf8').replace(/^\uFEFF/, '');
const sourceOf = (name: string) => ({ open: () => createReadStream(join(folder, name)) });
const expected: [string, Record<string, unknown>][] = existsSync(folder)
  ? Object.entries(JSON.parse(textOf('expected.json')))
  : [];

/** The fields of each line that begins in a given way. */
function linesOf(name: string, start: RegExp): string[][] {
  const lines = textOf(name).split('\n');
  return lines.filter((line) => start.test(line)).map((line) => line.split(/\s+/));
}

describeWithData("real trackers' exports", () => {
  for (const [name, counts] of expected) {
    it(`inspects ${name}`, async () => {
      const sidecar = name.endsWith('.tsv.gz') ? JSON.parse(textOf(name.replace('.tsv.gz', '.json'))) : undefined;
      const inspection = inspect(sourceOf(name), { fileName: name, sidecar });
      if (counts.refused) expect(await messageOf(inspection)).toMatch(/spreadsheet.*rounded/i);
      else expect(await inspection).toMatchObject(counts);
    });
  }

  for (const [name] of expected.filter(([file]) => file.endsWith('.asc'))) {
    it(`gives every position and time in ${name} to its trial`, async () => {
      const recordings = Object.values((await readFile(sourceOf(name), AS_P)).recordings);
      expect(recordings).toHaveLength(linesOf(name, /^MSG.*TRIALID/).length);

      const samples = linesOf(name, /^\d/);
      const timesMs = recordings.flatMap((recording) => recording.timesMs);
      expect(timesMs.map(Math.floor)).toEqual(samples.map(([time]) => Number(time)));
      expect(new Set(timesMs).size).toBe(samples.length);
      Object.keys(recordings[0].gaze).forEach((eye, index) => {
        const positions = samples.map((fields) => fields.slice(1 + 3 * index, 3 + 3 * index).map(Number));
        expect(recordings.flatMap(({ gaze }) => gaze[eye]).join(' ')).toBe(positions.join(' '));
      });

      const fixations = recordings.flatMap((recording) => recording.fixations);
      expect(
        fixations.map(({ eye, startMs, endMs, durationMs, x, y }) => [eye[0], startMs, endMs, durationMs, x, y]),
      ).toEqual(
        linesOf(name, /^EFIX/).map(([, eye, ...fields]) => [eye.toLowerCase(), ...fields.slice(0, 5).map(Number)]),
      );
    });
  }

  it('takes the screen and the mean validation error of both eyes, and no path', async () => {
    const name = 'eyelink/bino500.asc';
    const [left, right] = linesOf(name, /!CAL VALIDATION/).map((fields) => Number(fields[fields.indexOf('ERROR') + 1]));
    const { recordings } = await readFile(sourceOf(name), AS_P);
    expect(recordings['p/0/1'].setup).toEqual({ width: 1024, height: 768, calibrationErrorDeg: (left + right) / 2 });
    expect(JSON.stringify(recordings['p/0/1'].messages)).not.toMatch(/Users|dataviewer/);
  });
});
