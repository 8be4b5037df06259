import { describe, expect, it } from '@jest/globals';
import { inspect } from '../inspect.js';
import { read, refusal, sourceOf } from '../spec-support.js';

it('reads a note and a confidence from 1 to 5', async () => {
  const header = 'participant,task,annotator,value,note,confidence\n';
  const { rows } = await read('labels', `${header}1,a,A,x,"Hard, this",4\n1,a,B,x,,\n`);
  expect(rows).toMatchObject([
    { note: 'Hard, this', confidence: 4 },
    { note: null, confidence: null },
  ]);
  expect((await refusal('labels', `${header}1,a,A,x,,6\n`)).message).toContain('from 1 to 5');
});

describe('labels with a column an annotator', () => {
  const content = 'Participant,task,start,end, Anna K ,Ben,notes\n1,a,0,5,x,y,hard\n2,a,,,NA,N/A,\n3,a,,,,,\n';

  it('give a label for each filled cell, under the header as it is written', async () => {
    const { rows, warnings } = await read('labels', content);
    expect(rows).toMatchObject([
      { line: 2, participant: '1', startMs: 0, endMs: 5, annotator: 'Anna K', value: 'x', note: null },
      { line: 2, annotator: 'Ben', value: 'y' },
      { line: 3, participant: '2', startMs: null, annotator: 'Ben', value: 'N/A' },
    ]);
    expect(warnings[0].message).toContain('"notes" column was left out');
  });

  it('are only those listed, if any are', async () => {
    const { rows } = await read('labels', content, { annotators: ['anna k'] });
    expect(rows.map(({ annotator }) => annotator)).toEqual(['Anna K']);
    expect((await refusal('labels', content, { annotators: ['Bem'] })).message).toContain('Did you mean "Ben"');
    expect((await refusal('labels', content, { annotators: ['task'] })).code).toBe('invalid-input');
    expect((await refusal('recordings', content, { annotators: ['Ben'] })).message).toContain('table of labels');
  });

  it('are not assumed where the table may have a row a label', async () => {
    expect((await refusal('labels', 'participant,task,rater,role\n1,a,A,x\n')).code).toBe('ambiguous-file');
    expect((await refusal('labels', 'participant,task,annotator,role\n1,a,A,x\n')).message).toContain(
      'no column "value"',
    );
    expect((await refusal('labels', content, { constants: { annotator: 'A' } })).code).toBe('missing-column');
  });

  it('are inspected as labels only if said to be', async () => {
    expect(await inspect(sourceOf(content))).toMatchObject({ holds: 'recordings' });
    expect(await inspect(sourceOf(content), { holds: 'labels' })).toMatchObject({ holds: 'labels', rows: 3 });
  });
});
