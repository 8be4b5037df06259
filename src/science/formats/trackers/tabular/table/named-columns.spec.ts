import { describe, expect, it } from '@jest/globals';
import { messageOf, readFile, timesOf } from '../../../streams/spec-support.js';
import { EXPORTS, SCREEN, tabbed } from '../spec-support.js';

const REPORT = tabbed(
  'RECORDING_SESSION_LABEL|TRIAL_INDEX|CURRENT_FIX_START|CURRENT_FIX_DURATION|CURRENT_FIX_X|CURRENT_FIX_Y|Target|Trial_Index_|Child',
  's1|1|0|100|1|1|cat|a|c1',
  's1|1|150|100|2|1|cat|a|c1',
  's1|2|0|100|3|1|cat|b|c1',
  's1|3|0|100|4|1|dog|b|c1',
  's2|1|0|100|5|1|dog|a|c1',
);

async function fixationsOf(columns: Record<string, string>, file = REPORT): Promise<Record<string, string>> {
  const { recordings } = await readFile(file, { columns, screen: SCREEN });
  return Object.fromEntries(
    Object.entries(recordings).map(([name, own]) => [name, own.fixations.map((one) => one.stimulus + one.x).join()]),
  );
}

describe("`columns` with a tracker's table", () => {
  it('names the task, and keeps two trials of one task apart', async () => {
    expect(await fixationsOf({ task: 'target' })).toEqual({
      's1/cat/1': 'cat1,cat2',
      's1/cat/2': 'cat3',
      's1/dog/1': 'dog4',
      's2/dog/1': 'dog5',
    });
  });

  it('names the stimulus, and prefers the header that is spelt the same', async () => {
    expect(await fixationsOf({ stimulus: 'Target', task: 'Trial_Index_' })).toEqual({
      's1/a/1': 'cat1,cat2',
      's1/b/1': 'cat3',
      's1/b/2': 'dog4',
      's2/a/1': 'dog5',
    });
  });

  it("names the participant, whose sessions are the export's own", async () => {
    expect(Object.keys(await fixationsOf({ participant: 'Child' }))).toEqual(['c1/1/1', 'c1/2/1', 'c1/3/1', 'c1/1/2']);
  });

  it('does not give a trial with an empty cell to the task or the participant before it', async () => {
    const file = REPORT.replace('dog\tb\tc1', '.\tb\t.');
    expect(Object.values(await fixationsOf({ task: 'Target' }, file))).toEqual(['cat1,cat2', 'cat3', 'dog5']);
    await expect(fixationsOf({ participant: 'Child' }, file)).rejects.toThrow(/Line 5.*participant is missing/);
  });

  it('leaves a fixation that is spread over rows with the participant and task of those rows', async () => {
    const file = tabbed(
      'start_timestamp|duration|norm_pos_x|norm_pos_y|on_surf|who|page',
      ...['1|100|0.25|0.5|True|a|x', '1|100|0.75|0.5|True|a|x', '2|100|0.125|0.5|True|b|y'],
    );
    expect(await fixationsOf({ participant: 'who', task: 'page' }, file)).toEqual({ 'a/x/1': 'x500', 'b/y/1': 'y125' });
  });

  it("keeps the media's place and the calibration, and is not cut by an event's empty cell", async () => {
    const result = await readFile(EXPORTS['tobii-pro-lab'], { columns: { task: 'Presented Stimulus name' } });
    expect(timesOf(result)).toEqual({ 'A/map/1': [2.5, 5.833], 'B/map/1': [2] });
    expect(result.recordings['B/map/1']).toMatchObject({ fixations: [{ x: 41 }], setup: { calibrationErrorDeg: 0.3 } });
  });

  it('warns only of a name that it does not follow', async () => {
    const { warnings } = await readFile(REPORT, { columns: { task: 'Target', pupil: 'Child' } });
    expect(warnings).toEqual([expect.stringContaining('"pupil" under `columns` was not used')]);
  });

  it('refuses a header that the file lacks', async () => {
    expect(await messageOf(fixationsOf({ stimulus: 'Targt' }))).toMatch(
      /no column "Targt", which is mapped to "stimulus".*"Target".*Found on line 1/,
    );
  });
});
