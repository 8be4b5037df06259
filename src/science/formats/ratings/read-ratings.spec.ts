import { describe, expect, it } from '@jest/globals';
import { Findings } from '../findings.js';
import { sourceOf, toRefusal } from '../spec-support.js';
import { readRatings } from './read-ratings.js';

async function read(content, options = {}) {
  const findings = new Findings();
  const ratings = await readRatings(sourceOf(content), options, findings);
  findings.throwIfFaulty();
  const items = [...new Set(ratings.map(({ item }) => item))];
  const labels = ratings.map(({ item, annotator, value }) => `${items.indexOf(item)}${annotator}${value}`).join(' ');
  return {
    ratings,
    labels,
    warnings: findings
      .warnings()
      .map(({ message }) => message)
      .join(' '),
  };
}
const refusal = (content, options) =>
  read(content, options).then(() => Promise.reject(new Error('Accepted.')), toRefusal);

describe('either shape', () => {
  it.each([
    ['no id', 'A,B\nx,x\nx,y\ny,\n'],
    ['an id', 'Item ID,A,B\n1,x,x\n2,x,y\n3,y,NA\n'],
    ['an id under another name', 'tweet,A,B\nt1,x,x\nt2,x,y\nt3,y,\n'],
    ["R's row names", '"","A","B"\n"1","x","x"\n"2","x","y"\n"3","y",NA\n'],
    ['a title and semicolons', 'Round 1, May\r\n\r\nA;B\r\nx;x\r\nx;y\r\n\r\ny;\r\n'],
    ['a title as wide as the table', 'Round 1, May\n\nA,B\nx,x\nx,y\ny,\n'],
    ['notes and an adjudicator', 'item,A,B,Adjudicated,notes\n1,x,x,,\n2,x,y,y,hard\n3,y,,,\n'],
    ['columns that are worked out', 'id,A,B,agree?,Final label\n1,x,x,y,x\n2,x,y,x,y\n3,y,,,y\n'],
    ['a confidence each', 'id,A,A conf,B,B conf\n1,x,1,x,2\n2,x,2,y,1\n3,y,1,,\n'],
    ['an item of two columns', 'subject,trial,rater,rating\ns,1,A,x\ns,1,B,x\ns,2,A,x\ns,2,B,y\nt,1,A,y\n'],
    ['a row a label', 'id,Rater,Item,Label\n1,A,p,x\n2,B,p,x\n3,a,q,x\n4,B,q,y\n5,adjudicated,q,y\n6,A,r,y\n7,B,r,\n'],
  ])('is read with %s', async (_, content) => {
    expect((await read(content)).labels).toBe('0Ax 0Bx 1Ax 1By 2Ay');
  });

  it("takes the item of Sightline's own table from all its columns", async () => {
    const { labels, ratings } = await read(
      'participant,task,attempt,start,end,annotator,value,note\n01,t,,0,5,A,x,\n01,t,1,0.0,5,B,x,\n1,t,1,0,5,A,x,\n01,t,2,0,5,A,x,\n01,t,1,5,9,A,x,\n',
    );
    expect([labels, ratings[0].task]).toEqual(['0Ax 0Bx 1Ax 2Ax 3Ax', 't']);
  });

  it('says that it left out the adjudicated labels', async () => {
    expect((await read('A,B,adjudicated\nx,y,x\ny,x,\n')).warnings).toContain('adjudicated label');
  });
});

describe('values', () => {
  it('are trimmed, and take the commonest of the spellings that differ in letter case', async () => {
    expect((await read('A,B\n yes ,YES\nyes,No\nNo,no\n')).labels).toBe('0Ayes 0Byes 1Ayes 1BNo 2ANo 2BNo');
  });

  it('lose the apostrophe that guards them in an export', async () => {
    expect((await read("A,B\n'+,+\n'-x,-x\n")).labels).toBe('0A+ 0B+ 1A-x 1B-x');
  });

  it('are one number however it is written, and a dash among numbers is none', async () => {
    expect((await read('A;B\n1;1,0\n1.0;2,50\n2.5;-\n')).labels).toBe('0A1 0B1 1A1 1B2.5 2A2.5');
  });
});

describe('a table that could be read in two ways', () => {
  const crossed = [1, 2, 3]
    .flatMap((item) => [1, 2, 3].map((annotator) => `${item},${annotator},${1 + ((item * annotator) % 3)}`))
    .join('\n');

  it.each([
    ['its headers', `question,worker,answer\n${crossed}`, '--columns'],
    ['its rows', `p,q,r\n${crossed}`, '--columns'],
    ['a column that counts up', 'n,A,B\n1,1,2\n2,3,3\n3,4,5\n4,1,1\n5,2,2\n', 'an id or an annotator'],
    ['a column of other values', 'item,A,B,site\n1,x,y,u\n2,y,x,v\n3,x,x,w\n', 'an id or an annotator'],
    ['the lack of a header', 'x,y\nx,x\ny,y\n', 'Add a header'],
  ])('by %s is refused', async (_, content, advice) => {
    expect(await refusal(content)).toMatchObject({ code: 'ambiguous-file', message: expect.stringContaining(advice) });
  });

  it('is settled by naming its columns', async () => {
    expect((await read(`p,q,r\n${crossed}`, { columns: ['p', 'Q', 'r'] })).ratings).toHaveLength(9);
    expect((await read(`p,q,r\n${crossed}`, { annotators: ['q', 'r'] })).ratings).toHaveLength(18);
    expect((await refusal(`p,q,rater\n${crossed}`, { annotators: ['q', 'ratr'] })).message).toContain(
      'Did you mean "rater"',
    );
  });
});

it('refuses two values from one annotator for one item, with both lines, and counts a mere repeat once', async () => {
  const content = 'item,annotator,value\n1,A,x\n1,B,x\n1,A,X\n';
  expect((await read(content)).ratings).toHaveLength(2);
  expect((await refusal(`${content}1,B,y\n`)).message).toMatch(/Line 5.*line 3/);
});

it.each([
  ['', 'empty'],
  ['A\nx\ny\n', 'two annotators'],
  ['A,a\nx,y\ny,x\n', 'same name'],
  ['A,B\nx,y\ny,x,x\nx,x\n', 'Line 3'],
  ['item,A,B\n1,x,y\n,y,x\n', 'needs its item'],
  ['scheme,item,annotator,value\ns,1,A,x\nt,1,B,x\n', 'another scheme'],
])('refuses %j', async (content, cause) => expect((await refusal(content)).message).toContain(cause));
