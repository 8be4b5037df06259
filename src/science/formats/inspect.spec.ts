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
    ['tasks', 'task,prompt\na,Read'],
    ['recordings', 'participant,task,score\n1,a,2\n1,b,3'],
    ['stimuli', 'stimulus,width,height\ns,1,2'],
    ['aois', 'stimulus,aoi,x,y,width,height\ns,a,1,2,3,4'],
    ['events', 'participant,task,time,type,x,y\n1,a,0,click,1,2'],
    ['labels', 'participant,task,start,end,annotator,value\n1,a,0,1,A,x'],
  ])('recognises %s', async (holds, content) => {
    expect((await inspect(sourceOf(content))).holds).toBe(holds);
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
