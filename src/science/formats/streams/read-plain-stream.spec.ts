import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { Findings } from '../findings.js';
import { readStreams } from '../read-streams.js';
import { read, sourceOf } from '../spec-support.js';
import { AS_P, messageOf, readFile, timesOf } from './spec-support.js';

const AS_P_A = { constants: { participant: 'p', task: 'a' } };

describe('a plain table of samples', () => {
  it('keeps lost samples, pupils, flags and stimuli', async () => {
    const { batches, warnings } = await readFile(
      'time,x,y,pupil,fixation,stimulus\n0,1,2,3.5,1,s\n2,,2,0,0,s\n4,5,6,,,\n',
      AS_P_A,
    );
    expect(batches).toEqual([
      {
        ...{ participant: 'p', task: 'a', attempt: 1, lines: [2], followsScroll: false },
        samples: {
          timeMs: Float64Array.of(0, 2, 4),
          eyes: {
            cyclopean: {
              x: Float64Array.of(1, NaN, 5),
              y: Float64Array.of(2, NaN, 6),
              pupil: Float64Array.of(3.5, NaN, NaN),
            },
          },
          inFixation: Float64Array.of(1, 0, NaN),
          views: [
            { fromIndex: 0, stimulus: 's', originX: 0, originY: 0 },
            { fromIndex: 2, stimulus: 'a', originX: 0, originY: 0 },
          ],
        },
      },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/lost.*line 3/)]);
  });

  it.each([
    'time,left_x,left_y,right_x,right_y\n0,1,2,3,4\n2,,,7,8\n',
    'time,eye,x,y\n0,L,1,2\n0,R,3,4\n2,right,7,8\n',
  ])('has two eyes in %j', async (content) => {
    expect((await readFile(content, AS_P_A)).recordings['p/a/1']).toMatchObject({
      timesMs: [0, 2],
      gaze: {
        left: [
          [1, 2],
          [NaN, NaN],
        ],
        right: [
          [3, 4],
          [7, 8],
        ],
      },
    });
  });

  it('warns of times that look like seconds', async () => {
    expect((await readFile('time,x,y\n0,1,2\n0.0167,1,2\n', AS_P_A)).warnings.join()).toContain('not seconds');
  });

  it('is passed on before its end, also where recordings are interleaved', async () => {
    const rows = Array.from({ length: 30_000 }, (_, index) => `${index % 3_000},a,${index},1,2\n`);
    const source = sourceOf(`participant,task,time,x,y\n${rows.join('')}`);
    const counts: number[] = [];
    for await (const group of readStreams(source, { holds: 'samples' }, new Findings(), {
      fileName: '',
      timedRecordingsOf: () => [],
    })) {
      counts.push(group.reduce((sum, { samples }) => sum + (samples?.timeMs.length ?? 0), 0));
    }
    expect(counts.reduce((sum, count) => sum + count)).toBe(rows.length);
    expect(Math.max(...counts)).toBeLessThan(rows.length / 2);
  });
});

describe('a plain table', () => {
  it('of fixations gives the line of each row, and a recording whose only fixation is botched', async () => {
    const { batches } = await readFile('participant,task,x,y,duration,eye\n1,a,1,2,3,\n1,b,,2,3,\n1,a,4,5,6,R\n');
    expect(batches).toMatchObject([
      {
        task: 'a',
        lines: [2, 4],
        fixations: [
          { x: 1, eye: 'cyclopean' },
          { x: 4, eye: 'right' },
        ],
      },
      { task: 'b', lines: [3] },
    ]);
  });

  it('is on the screen once it has an offset', async () => {
    const { batches } = await readFile('x,y,start,end\n30,100,5,9\n', { ...AS_P_A, offsetY: 80, offsetMs: -5 });
    expect(batches).toMatchObject([{ followsScroll: true, fixations: [{ x: 30, y: 20, startMs: 0, endMs: 4 }] }]);
  });

  it('with no task is cut by times, and the task is then the stimulus', async () => {
    const result = await readFile('time,x,y\n0,1,1\n10,1,1\n20,1,1\n30,1,1\n', {
      ...AS_P,
      times: { a: [5, 20], b: [20, 30] },
    });
    expect(timesOf(result)).toEqual({ 'p/a/1': [10], 'p/b/1': [20, 30] });
    expect(result.recordings['p/b/1'].stimuli).toEqual(['b', 'b']);
    expect(result.warnings).toEqual([expect.stringMatching(/outside every.*line 2/)]);
  });

  it("of events counts from each recording's marker, or the participant's last before", async () => {
    const content =
      'task,time,type,url\na,90,click,\na,100,pageview,http://x/go\nb,150,click,\nc,210,pageview,http://x/go\n';
    const { batches } = await readFile(content, { ...AS_P, marker: '*/go' });
    expect(batches.map(({ events }) => events?.map(({ timeMs }) => timeMs))).toEqual([[-10, 0], [50], [0]]);
  });

  it("is not taken for a vendor's when its x and y are mapped", async () => {
    const content =
      'FixationIndex\tTimeStamp\tFixationDuration\tMappedFixationPointX\tMappedFixationPointY\tStimuliName\n1\t3\t50\t7\t8\tNo Media\n';
    const columns = { x: 'MappedFixationPointY', y: 'MappedFixationPointX', duration: 'FixationDuration' };
    expect((await readFile(content, { ...AS_P_A, columns })).batches).toMatchObject([{ fixations: [{ x: 8, y: 7 }] }]);
  });

  it.each([
    ['time,x,y\n0,1,2\n', {}, /no column "participant".*\{participant\}/],
    ['time,x,y\n0,1,2\n', AS_P, /no column "task".*start and end/],
    ['time,x,y\n0,1,2\n', { ...AS_P, times: { a: [50, 60] as [number, number] } }, /from 50 to 60 ms.*one clock/],
    ['time,x,y\n0,1,2\n', { ...AS_P_A, marker: 'go' }, /no messages.*offsetMs/],
    ['time,type\n0,click\n', { ...AS_P_A, marker: 'go' }, /fits the marker "go"/],
    ['time,x,y,left_x\n0,1,2,3\n', AS_P_A, /"left_y".*both x and y/],
    ['time,x,y\n0,1,2\n', { ...AS_P_A, format: 'eyelink' }, /not a format.*eyelink-asc/],
    ['colour,size\nred,2\n', AS_P_A, /"colour", "size".*for samples: .*eyelink-asc/],
    ['FPOGX,size\n1,2\n', AS_P_A, /"FPOGX", "size".*gazepoint format is known by/],
    ['SR_RESEARCH_1000FILE\n\0', AS_P_A, /EDF.*edf2asc/],
  ])('%j with %j is refused', async (content, options, message) => {
    expect(await messageOf(readFile(content, options))).toMatch(message);
  });
});

describe('a gzipped file', () => {
  const zipped = gzipSync('time,x,y\n0,1,2\n4,1,2\n');

  it('is read as what it holds', async () => {
    expect(timesOf(await readFile(zipped, AS_P_A))).toEqual({ 'p/a/1': [0, 4] });
    expect((await read('tasks', gzipSync('task\nread\n'))).rows).toMatchObject([{ task: 'read' }]);
  });

  it.each([
    ['cut off', zipped.subarray(0, -6)],
    ['damaged', Buffer.concat([zipped.subarray(0, -8), Buffer.alloc(8, 1)])],
    ['gzipped twice', gzipSync(zipped)],
    ['times its size', gzipSync(`** CONVERTED FROM a.edf\n${`**${' '.repeat(9_000)}\n`.repeat(3_000)}`)],
  ])('is refused with "%s"', async (message, bytes) => {
    expect(await messageOf(readFile(bytes, AS_P_A))).toContain(message);
  });
});
