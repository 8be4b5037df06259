import { describe, expect, it } from '@jest/globals';
import { inspect } from './inspect.js';
import { sourceOf, toRefusal } from './spec-support.js';

describe('inspecting a file', () => {
  it('counts every fixation, botched or not, with no participant or task', async () => {
    expect(await inspect(sourceOf('start_ms\tend_ms\tx\ty\n0\t10\t1\t2\n20\t20\t1\t2\n'))).toEqual({
      format: 'tsv',
      holds: 'fixations',
      rows: 2,
      samples: 0,
      fixations: 2,
      events: 0,
      warnings: [expect.stringContaining('(line 3)')],
    });
  });

  it.each([
    ['participants', 'participant,age\n1,9'],
    ['participants', 'participant,age,consent_complete\n1,9,2'],
    ['events', 'timestamp,participant,task,time,type\n1/2/2025 9:00:00,1,a,0,click'],
    ['fixations', 'x,y,duration,trial_complete\n1,2,3,1'],
    ['tasks', 'task,prompt\na,Read'],
    ['recordings', 'participant,task,score\n1,a,2\n1,b,3'],
    ['stimuli', 'stimulus,width,height\ns,1,2'],
    ['aois', 'stimulus,aoi,x,y,width,height\ns,a,1,2,3,4'],
    ['events', 'participant,task,time,type,x,y\n1,a,0,click,1,2'],
    ['labels', 'participant,task,start,end,annotator,value\n1,a,0,1,A,x'],
  ])('recognises %s', async (holds, content) => {
    expect((await inspect(sourceOf(content))).holds).toBe(holds);
  });

  it.each([
    ['qualtrics', 'responses', 'StartDate,EndDate,ResponseId,Q1\nStart,End,Id,Age?\n2025-01-02,2025-01-02,R_a,9'],
    ['redcap', 'responses', 'record_id,age,intake_complete\n1,9,2'],
    ['limesurvey', 'responses', 'id,submitdate,lastpage,Q1\n1,,1,A1'],
    ['google-forms', 'responses', 'Timestamp,Age?\n1/2/2025 9:00:00,9'],
    ['plain', 'responses', 'participant,wave,version,complete,age\n1,,1,true,9'],
    ['redcap', 'questionnaire', 'Variable / Field Name,Field Type,Field Label\nok,yesno,All right?'],
  ])('recognises %s %s', async (format, holds, content) => {
    expect(await inspect(sourceOf(content))).toMatchObject({ format, holds, rows: 1, fixations: 0 });
  });

  it('counts every response in a table said to hold them, and warns of what an import would need', async () => {
    expect(await inspect(sourceOf('name,age\nKim,9\nSam,'), { holds: 'responses' })).toMatchObject({
      format: 'plain',
      rows: 2,
      warnings: ['which participant', '"name"', 'no answer'].map((text) => expect.stringContaining(text)),
    });
  });

  it.each([300, 120])('finds %d Hz in times that are rounded to milliseconds, across a pause', async (rateHz) => {
    const second = Array.from({ length: rateHz + 1 }, (_, index) => Math.round((index * 1000) / rateHz));
    const rows = [...second, ...second.map((timeMs) => timeMs + 5000)].map((timeMs) => `${timeMs},1,2\n`);
    const file = `Recording timestamp [ms],Gaze point X,Gaze point Y\n${rows.join('')}`;
    expect((await inspect(sourceOf(file))).contents?.rateHz).toBe(rateHz);
  });

  it('follows a mapping', async () => {
    const result = await inspect(sourceOf('t,type\n0,click\n'), { columns: { time: 't' } });
    expect(result).toMatchObject({ holds: 'events', events: 1, fixations: 0 });
  });

  it.each(['colour,size\nred,2\n', 'participant,colour,size\n1,red,2\n1,blue,3\n'])(
    'refuses %j with the columns found and those expected',
    async (content) => {
      expect(await inspect(sourceOf(content)).catch(toRefusal)).toMatchObject({
        code: 'missing-column',
        message: expect.stringMatching(/"colour", "size".*fixations: x, y/),
      });
    },
  );
});
