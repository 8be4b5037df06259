import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { simulateAsc } from '../simulation/simulate-asc.js';
import { inspect } from './inspect.js';
import { cutInto, damaged, sourceOf, toRefusal } from './spec-support.js';
import { type Options, readFile } from './streams/spec-support.js';
import { EXPORTS, SCREEN } from './trackers/tabular/spec-support.js';

const seed = 20_240_607;

const ASC = [...simulateAsc({ minutes: 0.01, rateHz: 50, seed })]
  .join('')
  .replace('PAGE 1', '!V IMGLOAD CENTER é.png 9 9 4 4');
const BIDS = {
  fileName: 'sub-1_task-a_recording-eye1_physio.tsv',
  sidecar: {
    Columns: ['timestamp', 'x_coordinate', 'y_coordinate'],
    SamplingFrequency: 500,
    x_coordinate: { Units: 'pixel' },
    y_coordinate: { Units: 'pixel' },
  },
};
const FILES: [string, Uint8Array | string, Options?][] = [
  ...Object.entries(EXPORTS),
  ['ASC', ASC],
  ['gzipped ASC', gzipSync(ASC)],
  ['BIDS', '0\t1.5\t2\n2\tn/a\tn/a\n4\t3\t4\n', BIDS],
  ['samples', 'time;left_x;left_y;right_x;right_y;fixation\n0;1,5;2;3;4;1\n2;;;3;4;0\n'],
  ['fixations', 'x,y,start,end,eye\n1,2,0,100,L\n1,2,120,300,R\n'],
  ['events', 'time,type,x,y\n0,click,1,2\n5,scroll,0,80\n'],
];

const AS_ONE_TASK = { constants: { participant: 'p', task: 'a' } };
const mapping = fc.constantFrom<Options>(
  {},
  AS_ONE_TASK,
  { constants: { task: 'a' }, offsetX: 5 },
  { constants: { participant: 'p' } },
  { constants: { participant: 'p' }, split: 'stimuli' },
  { constants: { participant: 'p' }, times: { a: [0, 100], b: [100, 2e12] } },
  { constants: { participant: 'p' }, trialStart: '*', marker: '*' },
);

describe.each(FILES)('%s', (_, content, given = {}) => {
  const original = Buffer.from(content);
  const file = fc
    .tuple(damaged(original), fc.option(fc.nat(original.length), { freq: 2 }))
    .map(([bytes, end]) => bytes.subarray(0, end ?? undefined));

  it('loses no sample between being counted and being read', async () => {
    const { samples, contents } = await inspect(sourceOf(original), given);
    const constants = contents?.participants ? { task: 'a' } : AS_ONE_TASK.constants;
    const { recordings } = await readFile(original, { ...given, screen: SCREEN, constants });
    expect(Object.values(recordings).flatMap(({ timesMs }) => timesMs)).toHaveLength(samples);
  });

  it('is read or refused however it is damaged, with times and text that can be stored', async () => {
    const property = fc.asyncProperty(file, mapping, async (bytes, options) => {
      await inspect(sourceOf(bytes), given).catch(toRefusal);
      const result = await readFile(bytes, { ...given, screen: SCREEN, ...options }).catch(toRefusal);
      expect(JSON.stringify(result)).not.toMatch(/\\u0000|\\ud[89a-f]/);
      if (!('recordings' in result)) return;
      const numbers = Object.values(result.recordings).flatMap(({ timesMs, fixations, events, messages }) => [
        ...timesMs,
        ...fixations.flatMap(({ x, y, startMs, durationMs }) => [x, y, startMs ?? 0, durationMs]),
        ...[...events, ...messages].map(({ timeMs }) => timeMs),
      ]);
      expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
    });
    await fc.assert(property, { seed, numRuns: 30 });
  });

  it('gives the same batches, or the same refusal, wherever its bytes are cut', async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(file, mapping, sizes, async (bytes, options, cuts) => {
      const all = { ...given, screen: SCREEN, ...options };
      expect(await readFile(cutInto(bytes, cuts), all).catch(toRefusal)).toEqual(
        await readFile(bytes, all).catch(toRefusal),
      );
    });
    await fc.assert(property, { seed, numRuns: 8 });
  });
});

it('reads an ASC line whichever of its bytes ends a block', async () => {
  const lines = 'START\t1\tLEFT\tSAMPLES\r\nMSG\t1 é\r\n1\t2.5\t3.5\t4.0\r\nEND\t2\r\n';
  for (let inside = 0; inside < lines.length; inside++) {
    const padding = '** CONVERTED FROM a.edf'.padEnd(65_535 - inside);
    const { recordings } = await readFile(`${padding}\n${lines}`, AS_ONE_TASK);
    expect(recordings['p/a/1']).toMatchObject({ gaze: { left: [[2.5, 3.5]] }, messages: [{ text: 'é' }] });
  }
});
