import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { Findings } from '../../src/science/formats/findings.js';
import { inspect } from '../../src/science/formats/inspect.js';
import { readStreams } from '../../src/science/formats/read-streams.js';
import { realData } from '../support/real-data.js';

const { folder, describeWithData } = realData('vendor');
const sourceOf = (file) => ({ open: () => createReadStream(join(folder, file)) });
const near = (values) => values.map((value) => expect.closeTo(value, 2));

async function read(file, constants = { participant: 'p', task: 't' }) {
  const findings = new Findings();
  const context = { fileName: file, screen: { width: 1000, height: 1000 }, timedRecordingsOf: () => [] };
  const batches = [];
  for await (const some of readStreams(sourceOf(file), { holds: 'gaze', constants }, findings, context)) {
    batches.push(...some);
  }
  findings.throwIfFaulty();
  return batches;
}

describeWithData("real trackers' tables", () => {
  it.each([
    ['eyelink/dataviewer_fixation_report.xls', 'eyelink-fixation-report'],
    ['eyelink/dataviewer_sbsat_excerpt.csv', 'eyelink-fixation-report'],
    ['tobii-studio/v2_P62-Fixation-Data.tsv', 'tobii-studio-2'],
    ['tobii-studio/v2_alldata_decimal_comma.tsv', 'tobii-studio-2'],
    ['tobii-studio/v2_alldata_quoted_tabs.csv', 'tobii-studio-2'],
    ['tobii-studio/v3.3.1_export.tsv', 'tobii-studio-3'],
    ['tobii-studio/v3.4.5_export.tsv', 'tobii-studio-3'],
    ['tobii-prolab/prolab24_ivt_default.tsv', 'tobii-pro-lab'],
    ['tobii-prolab/prolab24_strict_average.tsv', 'tobii-pro-lab'],
    ['smi/begaze35_events.txt', 'smi-events'],
    ['smi/idfconverter_emip156_samples.tsv', 'smi-samples'],
    ['gazepoint/User1_all_gaze.csv', 'gazepoint'],
    ['gazepoint/User1_fixations.csv', 'gazepoint'],
    ['gazepoint/User3_fixations.csv', 'gazepoint'],
    ['pupil-labs/neon_surface_gaze.csv', 'pupil-cloud-gaze'],
    ['pupil-labs/neon_surface_fixations.csv', 'pupil-cloud-fixations'],
    ['jspsych-webgazer/cognition_run.csv', 'jspsych-webgazer'],
  ])('counts %s', async (file, format) => {
    const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))[file];
    expect(await inspect(sourceOf(file))).toMatchObject({ format, ...expected });
  });

  it('refuses timestamps that a spreadsheet rounded', async () => {
    await expect(inspect(sourceOf('pupil-labs/cloud_fixations_excel_damaged.csv'))).rejects.toThrow(
      /spreadsheet rounded the timestamps/,
    );
  });

  it.each([
    ['tobii-studio/v2_P62-Fixation-Data.tsv', 703, [616, 453, 550]],
    ['tobii-studio/v2_alldata_decimal_comma.tsv', 19_890, [185, 132, 458]],
    ['tobii-studio/v2_alldata_quoted_tabs.csv', 48_874, [449, 158, 997]],
    ['tobii-studio/v3.4.5_export.tsv', 5163, [1177, 258, 167]],
    // The page moves down the screen before this one, and back up during the next.
    ['tobii-studio/v3.4.5_export.tsv', 15_195, [1041, 294, 133]],
    ['tobii-studio/v3.4.5_export.tsv', 15_404, [1019, 194, 208]],
    ['tobii-prolab/prolab24_ivt_default.tsv', 1520, [961, 587, 150]],
    ['smi/begaze35_events.txt', 167_531_627.759, [940.24, 751.16, 303.474]],
    ['gazepoint/User1_all_gaze.csv', 345.05, [349.11, 414.1, 344.89]],
    ['pupil-labs/neon_surface_fixations.csv', 1_754_690_230_562.593, [342.699, 920.965, 75]],
  ])('%s has a fixation at %d ms, where the file puts it', async (file, startMs, expected) => {
    const fixations = (await read(file)).flatMap((batch) => batch.fixations ?? []);
    const { x, y, durationMs } = fixations.find((fixation) => Math.abs(fixation.startMs - startMs) < 0.001);
    expect([x, y, durationMs]).toEqual(near(expected));
  });

  it.each([
    ['tobii-studio/v2_alldata_decimal_comma.tsv', 'left', [18, 617.7112, 261.5789]],
    ['tobii-studio/v2_alldata_quoted_tabs.csv', 'right', [48_874, 495, 145.87]],
    ['smi/idfconverter_emip156_samples.tsv', 'left', [634_397.2, 913.53, 659.23]],
    ['gazepoint/User1_all_gaze.csv', 'cyclopean', [0, 453.1, 567.13]],
    ['pupil-labs/neon_surface_gaze.csv', 'cyclopean', [1_754_690_230_077.096, 349.798, 936.336]],
    ['jspsych-webgazer/cognition_run.csv', 'cyclopean', [6, 731, 405]],
  ])("%s begins with the file's first sample", async (file, eye, expected) => {
    const { timeMs, eyes } = (await read(file)).find((batch) => batch.samples).samples;
    expect([timeMs[0], eyes[eye].x[0], eyes[eye].y[0]]).toEqual(near(expected));
  });

  it("finds in Gazepoint's samples the fixations that Gazepoint exports", async () => {
    const fixationsOf = async (name) =>
      (await read(`gazepoint/User1_${name}.csv`)).flatMap((batch) => batch.fixations ?? []);
    expect(await fixationsOf('all_gaze')).toEqual(await fixationsOf('fixations'));
  });

  it.each([
    // As many as there are runs of one participant and one target word.
    ['eyelink/dataviewer_fixation_report.xls', {}, 1050],
    ['tobii-studio/v3.4.5_export.tsv', {}, 1],
    ['smi/idfconverter_emip156_samples.tsv', { participant: 'p' }, 7],
    ['pupil-labs/neon_surface_gaze.csv', { participant: 'p', task: 't' }, 3],
    ['jspsych-webgazer/cognition_run.csv', { participant: 'p' }, 25],
  ])('splits %s, given %j, into %d recordings', async (file, constants, count) => {
    const batches = await read(file, constants);
    expect(new Set(batches.map(({ participant, task, attempt }) => [participant, task, attempt].join())).size).toBe(
      count,
    );
  });
});
