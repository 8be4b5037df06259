import { describe, expect, it } from '@jest/globals';
import { TABULAR_TRACKERS } from './formats.js';
import { collect, EXPORTS, tabbed } from './spec-support.js';

const LOST = [NaN, NaN, NaN];

describe('every format', () => {
  it.each(TABULAR_TRACKERS.map(({ name }) => name))('%s is recognised, and keeps no name', async (name) => {
    const collected = await collect(EXPORTS[name as keyof typeof EXPORTS]);
    expect(collected.format).toBe(name);
    expect(JSON.stringify(collected)).not.toMatch(/Ada|\bQ\b/);
  });

  it.each([
    'participant,task,time,x,y\n1,a,0,1,2\n',
    'participant,task,timestamp,left_gaze_x,left_gaze_y\n1,a,0,0.5,0.5\n',
    'start timestamp [ns],duration [ms],fixation x [px],fixation y [px]\n1,2,3,4\n',
  ])('leaves %j to others', async (file) => {
    expect((await collect(file)).format).toBeUndefined();
  });
});

describe('EyeLink Data Viewer', () => {
  it('finds the trials of a fixation report by where its clock starts again', async () => {
    const { fixations, restartedTrials, warnings } = await collect(EXPORTS['eyelink-fixation-report']);
    expect(fixations).toMatchObject([
      { participant: '01', trial: '1', eye: 'right', x: 511.8, y: 417.5, startMs: 4, endMs: 200, durationMs: 198 },
      { participant: '01', trial: '1', x: null, y: null },
      { participant: '01', trial: '2', x: 100.1, startMs: 6 },
      { participant: '02', trial: '1', eye: 'left', startMs: 900 },
    ]);
    expect(restartedTrials).toEqual(['1', '2', '1']);
    expect(warnings).toEqual([expect.stringContaining('no TRIAL_INDEX')]);
  });

  it('reads a sample report, with the flags of the eye that was tracked', async () => {
    const { samples, messages } = await collect(EXPORTS['eyelink-sample-report']);
    expect(samples).toMatchObject([
      { participant: 's1', trial: '1', timeMs: 88_001, inFixation: 1, left: [512.3, 384.1, 1200], right: LOST },
      { trial: '2', timeMs: 99_001, inFixation: 0, left: LOST },
    ]);
    expect(messages).toEqual([[88_001, 'SYNCTIME']]);
  });
});

describe('SMI', () => {
  it('reads the point of regard, the setup, and what the messages mean', async () => {
    const { samples, events, messages, setups } = await collect(EXPORTS['smi-samples']);
    expect(samples).toMatchObject([{ stimulus: 'page1.jpg', timeMs: 5001.5, left: [800.25, 600.5, 3.5], right: LOST }]);
    expect(events).toEqual([
      { timeMs: 5002, type: 'key', key: 'character' },
      { timeMs: 5003, type: 'click', x: 40, y: 50 },
    ]);
    expect(messages).toEqual([[5000.25, 'page1.jpg']]);
    expect(setups).toEqual([{ width: 1680, height: 1050, widthMm: 474, heightMm: 297, distanceMm: 650 }]);
  });

  it.each([',', '\t'])('gives a fixation the stimulus of its time, in events split by %j', async (delimiter) => {
    const { fixations, warnings } = await collect(EXPORTS['smi-events'].replaceAll(',', delimiter));
    expect(fixations).toMatchObject([
      {
        trial: '1',
        stimulus: 'a.png',
        eye: 'left',
        x: 10.5,
        y: 20.25,
        startMs: 1100,
        endMs: 1350.5,
        durationMs: 250.5,
      },
      { trial: '1', stimulus: 'b.png', eye: 'right', x: 30, startMs: 2100 },
      { trial: '2', eye: 'cyclopean', x: 50, startMs: 3100 },
    ]);
    expect(warnings).toEqual([]);
  });

  it("reads BeGaze's raw data", async () => {
    expect((await collect(EXPORTS['smi-begaze-raw-data'])).samples).toMatchObject([
      { participant: 'P1', stimulus: 'a.jpg', timeMs: 7001.5, inFixation: 1, right: [640.5, 512.5, 3.25] },
      { trial: 'Trial002', stimulus: null, timeMs: 7018.25, inFixation: 0, right: LOST },
    ]);
  });

  it("reads BeGaze's event statistics", async () => {
    const { fixations, restartedTrials } = await collect(EXPORTS['smi-begaze-event-statistics']);
    expect(fixations).toMatchObject([{ eye: 'right', x: 320.5, y: 240.5, startMs: 4, durationMs: 200.5 }]);
    expect(restartedTrials).toEqual(['Trial001']);
  });
});

describe('Gazepoint', () => {
  const fixations = [
    { stimulus: 'a', x: 250, y: 400, startMs: 0, durationMs: 100 },
    { stimulus: 'b', x: 125, y: 600, startMs: 10, durationMs: 60 },
  ];

  it('takes a fixation from its last valid row, and events from changes of state', async () => {
    const collected = await collect(EXPORTS.gazepoint);
    expect(collected.fixations).toMatchObject(fixations);
    expect(collected.samples.map(({ timeMs, cyclopean }) => [timeMs, cyclopean])).toEqual([
      [50, [500, 200, 3.5]],
      [100, [750, 100, 3]],
      [150, LOST],
      [70, [125, 600, 3.5]],
    ]);
    expect(collected.events).toEqual([
      { timeMs: 50, type: 'mousemove', x: 100, y: 400 },
      { timeMs: 100, type: 'click', x: 100, y: 400 },
      { timeMs: 100, type: 'key', key: 'character' },
    ]);
    expect(collected.messages).toEqual([[50, 'go']]);
  });

  it('finds no samples in the fixations export', async () => {
    const [header, , first, , second] = EXPORTS.gazepoint.split('\n');
    const collected = await collect([header, first, second.replace('0.06000,1,', '0.06000,2,')].join('\n'));
    expect(collected).toMatchObject({ fixations, samples: [], events: [], warnings: [] });
  });

  it("needs the screen's size, except to count", async () => {
    await expect(collect(EXPORTS.gazepoint, { screen: undefined })).rejects.toThrow('fractions of the screen');
    expect((await collect(EXPORTS.gazepoint, { screen: undefined, onlyCounting: true })).samples).toHaveLength(4);
  });
});

describe('Pupil Labs', () => {
  it("reads Cloud's gaze, also beside the surface, to the microsecond", async () => {
    const { samples, warnings } = await collect(EXPORTS['pupil-cloud-gaze']);
    expect(samples).toMatchObject([
      { session: 'r1', inFixation: 1, cyclopean: [250, 100, NaN] },
      { session: 'r1', inFixation: 0, cyclopean: [1500, 400, NaN] },
      { session: 'r2', cyclopean: LOST },
    ]);
    expect(samples[0].timeMs - 1.7e12).toBeCloseTo(123.4568, 3);
    expect(warnings).toEqual([expect.stringContaining('several recordings')]);
  });

  it.each([
    ['Cloud', 'timestamp [ns]|gaze position on surface x [normalized]|gaze position on surface y [normalized]'],
    ['Core', 'gaze_timestamp|x_norm|y_norm'],
  ])("loses and counts %s's gaze that is more than one surface off the surface", async (_, header) => {
    const { samples, warnings } = await collect(tabbed(header, '1|2|0.5', '2|-1|0.5', '3|2.01|0.5', '4|0.5|-47.5'));
    expect(samples.map(({ cyclopean }) => cyclopean)).toEqual([[2000, 400, NaN], [-1000, 400, NaN], LOST, LOST]);
    expect(warnings).toEqual([expect.stringMatching(/off the surface.*2 times: lines 4, 5/)]);
  });

  it('takes no position for a fixation from far off the surface', async () => {
    const cloud = await collect(EXPORTS['pupil-cloud-fixations'].replace('0.25', '25.5'));
    expect(cloud.fixations).toMatchObject([{ x: null, y: null }]);
    const core = await collect(EXPORTS['pupil-core-fixations'].replace('0.75', '75.5'));
    expect(core.fixations[0]).toMatchObject({ x: 250, y: 700 });
  });

  it("reads Cloud's fixations", async () => {
    const [fixation] = (await collect(EXPORTS['pupil-cloud-fixations'])).fixations;
    expect(fixation).toMatchObject({ x: 250, y: 100, durationMs: 200 });
    expect(fixation.endMs).toBeCloseTo(1_700_000_000_323.5, 3);
  });

  it.each(['1.70001E+18', '"1,70001E+18"', '1700010000000000000'])('refuses times rounded to %s', async (time) => {
    const file = EXPORTS['pupil-cloud-gaze'].replace(/17\d{17}/g, time);
    await expect(collect(file)).rejects.toThrow('A spreadsheet rounded the timestamps');
  });

  it("turns Core's y downwards, and loses gaze of low confidence", async () => {
    expect((await collect(EXPORTS['pupil-core-gaze'])).samples).toMatchObject([
      { timeMs: 81_490.5, cyclopean: [250, 700, NaN] },
      { timeMs: 81_495.5, cyclopean: LOST },
    ]);
  });

  it("puts each of Core's fixations at its mean over the frames", async () => {
    expect((await collect(EXPORTS['pupil-core-fixations'])).fixations).toMatchObject([
      { x: 500, y: 600, startMs: 81_500, durationMs: 150.5 },
      { x: 500, y: 0, startMs: 81_700, durationMs: 90 },
    ]);
  });
});

describe('jsPsych', () => {
  it.each([
    ['CSV', EXPORTS['jspsych-webgazer']],
    ['JSON', EXPORTS['jspsych-webgazer-json']],
    ['indented JSON', JSON.stringify(JSON.parse(EXPORTS['jspsych-webgazer-json']), null, 2)],
  ])('reads %s, and places an image by its target', async (_, file) => {
    const { samples, restartedTrials } = await collect(file);
    expect(samples).toMatchObject([
      {
        participant: 's1',
        trial: '1',
        stimulus: 'img/a.png',
        origin: [80, 60],
        timeMs: 12,
        cyclopean: [300, 200, NaN],
      },
      { trial: '1', timeMs: 47, cyclopean: LOST },
      { trial: '2', stimulus: '2', origin: undefined, timeMs: 3, cyclopean: [5, 6, NaN] },
    ]);
    expect(restartedTrials).toEqual(['1', '2']);
  });

  it('refuses a cell that was cut short', async () => {
    await expect(collect(EXPORTS['jspsych-webgazer'].replace('47}]', '4'))).rejects.toThrow(/Line 3.*not a JSON list/);
  });
});

describe('rows and cells', () => {
  const HEADER = 'TRIAL_INDEX|CURRENT_FIX_X|CURRENT_FIX_DURATION|CURRENT_FIX_Y';
  const durations = async (file: string, options = {}): Promise<unknown> =>
    (await collect(file, options)).fixations.map(({ durationMs }) => durationMs);

  it.each([
    ['between cells', '1|5|20'],
    ['in a quoted cell', '1|5|20|"7'],
  ])('leaves out a last row cut off %s, and names its line', async (_, cut) => {
    const { fixations, warnings } = await collect(tabbed(HEADER, '1|5|100|7', cut).trimEnd());
    expect(fixations).toHaveLength(1);
    expect(warnings).toEqual([expect.stringMatching(/cut off in the middle.*line 3/)]);
  });

  it('warns where the cut may be in a last cell that is read', async () => {
    const { warnings } = await collect(tabbed(HEADER, '1|5|100|7').trimEnd());
    expect(warnings).toEqual([expect.stringMatching(/no line end.*line 2/)]);
  });

  it('passes over a repeated header, and warns of a short row', async () => {
    const { fixations, warnings } = await collect(tabbed(HEADER, '1|5|100', HEADER, '1|5|200|7'));
    expect(fixations.map(({ y }) => y)).toEqual([null, 7]);
    expect(warnings).toEqual([expect.stringMatching(/repeats.*line 3/), expect.stringMatching(/fewer cells.*line 2/)]);
  });

  it.each([
    ['a long row', ['1|5|100|7|9'], /Line 2: The row has 5 cells/],
    ['text for a number', ['1|five|100|7'], /Line 2, column "CURRENT_FIX_X", value "five"/],
    ['decimals that a spreadsheet took for thousands', ['1|6.177.112|100|7'], /not a number/],
    ['a mark that could be either', ['1|5|980|7', '1|5|1,250|7'], /Line 3.*`decimal`/],
    ['a quotation mark that swallows rows', ['1|5|100|"7', '1|5|100|7'], /Line 2: A quotation mark/],
    ['no rows', [], /no rows/],
  ])('refuses %s', async (_, rows, message) => {
    await expect(collect(tabbed(HEADER, ...rows))).rejects.toThrow(message);
  });

  it('settles 1,250 by the other cells, or by what the user says', async () => {
    expect(await durations(tabbed(HEADER, '1|5.5|1,250|7.25'))).toEqual([1250]);
    expect(await durations(tabbed(HEADER, '1|5,5|1,250|7,25'))).toEqual([1.25]);
    expect(await durations(tabbed(HEADER, '1|5|980|7', '1|5|1,250|7'), { decimal: '.' })).toEqual([980, 1250]);
  });
});
