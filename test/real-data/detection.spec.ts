import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import Papa from 'papaparse';
import { parse } from 'yaml';
import { measureAgreement } from '../../src/science/agreement/agreement.js';
import { settle, sourceOf } from '../../src/science/gaze/spec-support.js';
import { quantile } from '../../src/science/stats/descriptive.js';
import { realData } from '../support/real-data.js';

const { folder, describeWithData } = realData('.');

const readRows = (path) => Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
const number = (cell) => parseFloat(cell.replace(',', '.'));
const agreement = (...sides) =>
  measureAgreement(
    sides.flatMap((values, side) =>
      values.map((value, item) => ({ item: `${item}`, task: '', annotator: `${side}`, value: `${value}` })),
    ),
  );

/** Whether each time lies in a fixation, whose last sample is a whole interval before its end. */
function inFixation(timesMs, { fixations, quality }) {
  const slackMs = 500 / quality.rateHz;
  return timesMs.map((ms) => fixations.some(({ startMs, endMs }) => ms >= startMs && ms < endMs - slackMs));
}

describeWithData('detection against two human coders', () => {
  const study = join(folder, 'studies/coded-gaze');

  it.each([
    ['the defaults', {}, 0.78, 0.7],
    // Chosen from a grid, and chosen again with each participant held out in turn.
    ['settings for fast trackers', { velocityDegPerS: 40, windowMs: 8, medianMs: 10, settleMs: 5 }, 0.85, 0.77],
  ])('agrees sample by sample, with %s', async (_, settings, withMn, withRa) => {
    const setup = parse(readFileSync(join(study, 'study.yaml'), 'utf8')).screen;
    const recordings = readdirSync(join(study, 'samples')).map((name) => readRows(join(study, 'samples', name)));
    const detected = [];
    for (const rows of recordings) {
      const samples = rows.map(({ time, x, y }) => ({ timeMs: number(time), x: number(x), y: number(y) }));
      const timesMs = samples.map(({ timeMs }) => timeMs);
      detected.push(...inFixation(timesMs, await settle(samples, settings, { setup })));
    }
    const [mn, ra] = ['coder_MN', 'coder_RA'].map((coder) => recordings.flat().map((row) => row[coder] === '1'));
    expect(agreement(mn, ra).cohenKappa).toBeCloseTo(0.84, 2);
    expect(agreement(detected, mn).cohenKappa).toBeGreaterThanOrEqual(withMn);
    expect(agreement(detected, ra).cohenKappa).toBeGreaterThanOrEqual(withRa);
  });
});

describeWithData("detection against Tobii Pro Lab's own classes", () => {
  const MERGING = { mergeGapMs: 75, mergeDeg: 0.5 };

  // Tobii takes a median of 3 samples, which span 7 ms at 300 Hz and 17 ms at 120 Hz.
  it.each([
    ['ivt_default', {}, 0.9],
    ['ivt_default', { ...MERGING, medianMs: 7 }, 0.98],
    // Here the eyes lie far apart and often drop out. The settings of Tobii's custom filter are inferred.
    ['strict_average', {}, 0.3],
    ['strict_average', { ...MERGING, medianMs: 17, fillGapsMs: 75, bothEyes: true }, 0.8],
  ])('agrees on %s with %j', async (name, settings, kappa) => {
    const rows = readRows(join(folder, `vendor/tobii-prolab/prolab24_${name}.tsv`)).filter(
      (row) => row.Sensor === 'Eye Tracker',
    );
    const column = (header) => rows.map((row) => number(row[header]));
    const median = (values) => quantile(values.filter(Number.isFinite), 0.5);
    const timesMs = column('Eyetracker timestamp [μs]').map((us) => us / 1000);
    const samples = ['left', 'right'].map((eye) => {
      const [xs, ys] = ['X', 'Y'].map((axis) => column(`Gaze point ${eye} ${axis} [DACS px]`));
      return sourceOf(
        timesMs.map((timeMs, i) => ({ timeMs, x: xs[i], y: ys[i] })),
        { eye },
      );
    });
    const [width, height] = ['width', 'height'].map((side) => column(`Recording resolution ${side} [px]`)[0]);
    const xsPx = column('Gaze point left X [DACS px]');
    const mmPerPx = median(column('Gaze point left X [DACS mm]').map((mm, i) => mm / xsPx[i]));
    const distanceMm = median(column('Eye position left Z [DACS mm]'));
    const setup = { width, height, widthMm: width * mmPerPx, heightMm: height * mmPerPx, distanceMm };

    const detected = inFixation(timesMs, await settle(null, settings, { samples, setup }));
    const theirs = rows.map((row) => row['Eye movement type'] === 'Fixation');
    expect(agreement(detected, theirs).cohenKappa).toBeGreaterThanOrEqual(kappa);
  });
});
