import { describe, expect, it } from '@jest/globals';
import { AS_P, readFile } from '../streams/spec-support.js';
import { subjectRemover } from './subject.js';
import { EXPORTS } from './tabular/spec-support.js';

describe("a preamble's subject", () => {
  it.each([
    ['KL204X', 'kl204x-scrrec.avi', 'scrrec.avi'],
    ['Kim', 'page_Kim_2.png', 'page_2.png'],
    ['Kim', 'page-Kim.png', 'page.png'],
    ['Kim', 'Kim.png', '….png'],
    ['Kim', 'kimono.png', 'kimono.png'],
    ['Kim', 'https://kim.test/', 'https://kim.test/'],
    ['Zoë Lee', 'hello zoë_lee again', 'hello … again'],
    ['1', '1-scrrec.avi', 'scrrec.avi'],
    ['1', '11-scrrec.avi', '11-scrrec.avi'],
    ['1', 'page_1.png', 'page_1.png'],
    ['P1', 'P1-text.png', 'P1-text.png'],
  ])('%j turns %j into %j', (subject, text, rest) => {
    expect(subjectRemover(`## Subject: \t${subject}\n## Description: x`)?.(text)).toBe(rest);
  });

  it('is not looked for on the line after an empty one', () => {
    expect(subjectRemover('Subject:\t\nDescription: page')).toBeUndefined();
  });

  it.each([
    ['SMI events', EXPORTS['smi-events'].replace('a.png', 'Ada Lovelace-scrrec.avi').replaceAll(/(B|L),2,/g, '$1,1,')],
    ['SMI samples', EXPORTS['smi-samples'].replace('page1.jpg', 'ada_lovelace-scrrec.avi')],
    [
      'ASC',
      '** CONVERTED FROM a.edf\n** SUBJECT: Ada\nMSG 1 TRIALID Ada-scrrec.avi\nMSG 2 !V IMGLOAD FILL Ada.png\n' +
        'START 3 LEFT SAMPLES\n3\t1.0\t2.0\t3.0\t...\nEND 4\n',
    ],
  ])('reaches no task, stimulus or message of %s', async (_, file) => {
    const { recordings, warnings } = await readFile(file, AS_P);
    expect(Object.keys(recordings)).toContain('p/scrrec.avi/1');
    expect(JSON.stringify([recordings, warnings])).not.toMatch(/\bada|lovelace/i);
    expect(warnings).toContainEqual(expect.stringContaining('subject was taken out'));
  });

  it('may still be the code of a participant', async () => {
    const file = `Subject:\tKL204X\n${EXPORTS['smi-begaze-raw-data'].replaceAll('P1', 'KL204X')}`;
    expect(Object.keys((await readFile(file)).recordings)).toContain('KL204X/Trial001/1');
  });
});
