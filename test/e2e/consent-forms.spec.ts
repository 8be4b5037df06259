import { describe, expect, it } from '@jest/globals';
import { expectProblem, ok, sql } from '../support/api.js';
import { bornAged, dayFromNow, FORM, linkOf, scanOf, signOnPaper, signThrough } from '../support/people.js';
import { csv, fixationsCsv, newStudy } from '../support/studies.js';

async function studyWithForm(rules, dateOfBirth?) {
  const study = await newStudy();
  await ok(study.put('/consent-rules', rules));
  await ok(study.post('/participants', { code: 'p00', identity: { dateOfBirth } }));
  const form = await ok(study.post('/consent-forms', FORM));
  const consent = async () => (await ok(study.get('/participants/p00'))).consent;
  return { study, form, consent, sign: (more?) => signOnPaper(study, 'p00', form, more) };
}

describe('a consent form', () => {
  const retitled = (title) => ({ name: 'main', texts: { en: { ...FORM.texts.en, title } } });

  it('can be changed and not signed as a draft, and never changes once published', async () => {
    const study = await newStudy(['p00']);
    const draft = await ok(study.post('/consent-forms', retitled('First try')));
    await expectProblem(signOnPaper(study, 'p00', draft), 409, 'conflict', 'draft');
    expect((await ok(study.post('/consent-forms', retitled('Second try')))).id).toBe(draft.id);
    const published = await ok(study.post('/consent-forms/main/publish'));

    expect((await ok(study.post('/consent-forms', retitled('Third try')))).version).toBe(2);
    expect((await ok(study.get('/consent-forms'))).items[0]).toEqual(published);
    await expect(sql(`UPDATE "ConsentForm" SET texts = '[]' WHERE id = $1`, [draft.id])).rejects.toThrow(
      'never changes',
    );
  });

  it('must ask for the same in every language', async () => {
    const texts = { ...FORM.texts, it: { ...FORM.texts.it, scopes: { gaze: 'Lo sguardo' } } };
    await expectProblem(
      (await newStudy()).post('/consent-forms', { ...FORM, texts }),
      400,
      'invalid-input',
      'texts.it',
    );
  });

  it("is shown in the signer's language, and as the assent to a child", async () => {
    const { study } = await studyWithForm({ admitsMinors: true }, bornAged(9));
    const read = async (holder) =>
      (await ok((await linkOf(study, 'p00', holder)).get('?language=it-CH'))).form.information;
    expect([await read('guardian'), await read('participant')]).toEqual([
      FORM.texts.it.information,
      FORM.texts.it.assent,
    ]);
  });
});

describe('who must sign', () => {
  it('is an adult alone', async () => {
    const { sign, consent } = await studyWithForm({ admitsMinors: true, ageOfConsent: 16 }, bornAged(16));
    await ok(sign({ scopes: ['gaze'] }));
    expect(await consent()).toMatchObject({ status: 'given', scopes: ['gaze'], form: 'main', formVersion: 1 });
  });

  it.each([
    ['a child', bornAged(17)],
    ['someone of unknown age', undefined],
  ])('is a guardian too, for %s, and only what both allow is covered', async (_, dateOfBirth) => {
    const { study, sign, consent } = await studyWithForm({ admitsMinors: true }, dateOfBirth);
    expect((await ok(sign({ scopes: ['gaze', 'events'] }))).assent).toBe(true);
    expect(await consent()).toMatchObject({ status: 'awaiting', awaiting: ['guardian'] });
    await expectProblem(study.upload('fixations', fixationsCsv(['p00'])), 403, 'no-consent');

    await ok(sign({ signer: 'guardian', name: 'A Guardian', scopes: ['gaze', 'training'] }));
    expect(await consent()).toMatchObject({ status: 'given', scopes: ['gaze'] });
    await ok(study.upload('fixations', fixationsCsv(['p00'])));
    await expectProblem(
      study.upload('events', csv('participant,task,time,type', 'p00,read,0,click')),
      403,
      'no-consent',
    );
  });

  it('is two different guardians, where the study says so', async () => {
    const { sign } = await studyWithForm({ admitsMinors: true, guardians: 2 }, bornAged(9));
    await ok(sign({ signer: 'guardian', name: 'A Guardian' }));
    await expectProblem(
      sign({ signer: 'secondGuardian', name: 'a guardian' }),
      400,
      'invalid-input',
      'different people',
    );
  });

  it('is settled anew when a date of birth turns out to be that of a child', async () => {
    const { study, sign, consent } = await studyWithForm({}, bornAged(30));
    await ok(sign());
    await ok(study.patch('/participants/p00/identity', { dateOfBirth: bornAged(12) }));
    expect((await consent()).status).toBe('underage');
    await expectProblem(sign(), 409, 'conflict', 'admitsMinors');
  });
});

it("ends consent with a child's no, which the coordinator's word does not overrule", async () => {
  const { study, sign, consent } = await studyWithForm({ admitsMinors: true }, bornAged(9));
  const child = await linkOf(study, 'p00');
  await ok(sign({ signer: 'guardian', name: 'A Guardian' }));
  await ok(signThrough(child));
  expect((await ok(signThrough(child, { agrees: false }))).status).toBe('declined');

  await ok(study.post('/participants/p00/consents', { obtainedElsewhere: 'They said yes before' }));
  expect((await consent()).status).toBe('refused');
  const { id } = (await ok(study.get('/participants/p00/signatures'))).items.at(-1);
  await expectProblem(study.delete(`/signatures/${id}`), 409, 'conflict', 'through a link');
});

it('records a paper with its scan, and takes both back when it was a mistake', async () => {
  const { study, sign, consent } = await studyWithForm({});
  await expectProblem(sign({ signedOn: dayFromNow(3) }), 400, 'invalid-input', 'future');
  const { id } = await ok(sign());
  const attach = (bytes) => study.put(`/signatures/${id}/scan`).attach('file', bytes, 'scan.pdf');
  await expectProblem(attach(Buffer.from('<svg onload="alert(1)"/>')), 422, 'unreadable-file', 'PDF');
  // Asked to close, the server would hang up while the file is still being sent.
  await expectProblem(
    attach(scanOf('x'.repeat(20 * 2 ** 20))).set('connection', 'keep-alive'),
    413,
    'limit-exceeded',
    '20 MiB',
  );
  await ok(attach(scanOf('signed')));

  const { body, type } = await study.get(`/signatures/${id}/scan`).responseType('blob').expect(200);
  expect([type, body]).toEqual(['application/pdf', scanOf('signed')]);
  expect((await ok(study.get('/audit'))).items.at(-1).action).toBe('scan.view');
  await ok(study.delete(`/signatures/${id}`));
  expect((await consent()).status).toBe('none');
  await expectProblem(study.get(`/signatures/${id}/scan`), 404, 'not-found');
});
