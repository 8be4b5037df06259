import { expect, it } from '@jest/globals';
import { csvOf, expectProblem, ok } from '../support/api.js';
import { QUIZ, RIGHT, WRONG } from '../support/people.js';
import { CODES, CONSENT, csv, newStudy, studyWithData, train } from '../support/studies.js';

async function studyWithQuiz(codes = ['p00', 'p01']) {
  const study = await newStudy(codes);
  await ok(study.post('/questionnaires', QUIZ));
  return study;
}
const answer = (study, participant, answers, more = {}) =>
  study.post('/responses', { participant, questionnaire: 'quiz', answers, ...more });

it('makes pre-test, post-test and gain values of a scale', async () => {
  const study = await studyWithQuiz();
  await ok(answer(study, 'p00', { ...WRONG, legs: 6 }, { wave: 'pre' }));
  expect((await ok(answer(study, 'p00', RIGHT, { wave: 'post' }))).scores).toEqual({ knowledge: 3 });
  await ok(answer(study, 'p01', RIGHT, { wave: 'pre' }));
  expect(await csvOf(study.get('/scores.csv'))).toMatchObject([
    { 'score.knowledge.pre': '1', 'score.knowledge.post': '3', 'score.knowledge.gain': '2' },
    { 'score.knowledge.pre': '3', 'score.knowledge.post': '', 'score.knowledge.gain': '' },
  ]);
});

it("gives a scale's mean and Cronbach's alpha, with an item reversed", async () => {
  const study = await newStudy(['a', 'b', 'c']);
  const items = ['calm', 'tense'].map((name) => ({ name, type: 'likert', text: name, points: 5 }));
  const scales = { ease: { items: ['calm', 'tense'], reversed: ['tense'], method: 'mean' } };
  await ok(study.post('/questionnaires', { name: 'mood', items, scales }));
  await ok(
    study.upload('responses', csv('participant,calm,tense', 'a,1,5', 'b,2,3', 'c,3,4'), { questionnaire: 'mood' }),
  );
  // The points are 1, 2, 3 and 1, 3, 2. Each has variance 1, and their sums 2, 5, 5 have 3: alpha is 2 (1 - 2/3).
  expect((await ok(study.get('/scales'))).items).toMatchObject([
    { scale: 'ease', scored: 3, mean: 2, alpha: expect.closeTo(2 / 3, 12) },
  ]);
  expect((await study.get('/report.html')).text).toMatch(/ease[^]*0\.67/);
});

it('makes a new version only once there are answers, and keeps those with theirs', async () => {
  const study = await studyWithQuiz();
  const withItem = (name) => ({ ...QUIZ, items: [...QUIZ.items, { name, type: 'number', text: name }] });
  expect((await ok(study.post('/questionnaires', withItem('first')))).version).toBe(1);
  await ok(answer(study, 'p00', { ...RIGHT, first: 1 }));
  expect((await ok(study.post('/questionnaires', withItem('first')))).version).toBe(1);
  expect((await ok(study.post('/questionnaires', withItem('second')))).version).toBe(2);
  await ok(answer(study, 'p01', { ...RIGHT, second: 2 }));

  expect((await ok(study.get('/questionnaires/quiz?version=1'))).items.at(-1).name).toBe('first');
  expect(await csvOf(study.get('/questionnaires/quiz/responses.csv'))).toMatchObject([
    { participant: 'p00', version: '1', first: '1', second: '' },
    { participant: 'p01', version: '2', first: '', second: '2' },
  ]);
});

it('refuses answers that do not fit, and other answers for the same wave', async () => {
  const study = await studyWithQuiz();
  await expectProblem(answer(study, 'p00', { ...RIGHT, moon: 'sun' }), 400, 'invalid-input', 'moon');
  await expectProblem(answer(study, 'p00', { moon: 'moon' }), 400, 'invalid-input', 'tides');
  const { id } = await ok(answer(study, 'p00', RIGHT));
  expect((await ok(answer(study, 'p00', RIGHT))).id).toBe(id);
  await expectProblem(answer(study, 'p00', WRONG), 409, 'already-exists');
  await ok(study.delete(`/responses/${id}`));
  await ok(answer(study, 'p00', WRONG));
});

it('exports text that a spreadsheet would run as text', async () => {
  const comments = ['=1+1', '+1+1', '-1+1', '@SUM(1)', '=HYPERLINK("x",\n"y")'];
  const study = await studyWithQuiz(CODES.slice(0, 5));
  for (const [index, comment] of comments.entries())
    await ok(answer(study, CODES[index], { ...RIGHT, tides: -2, comment }));
  const rows = await csvOf(study.get('/questionnaires/quiz/responses.csv'));
  expect(rows.map(({ comment, tides }) => [comment, tides])).toEqual(comments.map((comment) => [`'${comment}`, '-2']));
});

it('takes and shows free text only under the scope "quotes"', async () => {
  const study = await studyWithQuiz();
  await ok(answer(study, 'p00', { ...RIGHT, comment: 'Own words' }));
  for (const code of ['p00', 'p01'])
    await ok(study.post(`/participants/${code}/consents`, { ...CONSENT, scopes: ['gaze'] }));

  await expectProblem(answer(study, 'p01', { ...RIGHT, comment: 'Own words' }), 403, 'no-consent', 'quotes');
  const file = csv('participant,moon,tides,legs,comment', 'p01,moon,2,6,Own words');
  expect((await ok(study.upload('responses', file, { questionnaire: 'quiz' }))).warnings).toMatchObject([
    { message: expect.stringContaining('quotes'), lines: [2] },
  ]);
  for (const path of ['/responses', '/questionnaires/quiz/responses.csv']) {
    expect((await study.get(path).expect(200)).text).not.toContain('Own words');
  }
  expect((await study.get('/participants/p01/export')).text).not.toContain('Own words');
});

it('never lets a score be predicted from its own answers', async () => {
  const study = await studyWithData();
  await ok(study.post('/questionnaires', QUIZ));
  for (const [index, code] of CODES.entries()) await ok(answer(study, code, index % 4 < 2 ? RIGHT : WRONG));
  const { outcome } = await train(study, {
    name: 'leak',
    target: 'score.knowledge',
    features: ['gaze', 'answer.*'],
    permutations: 0,
  });
  expect(outcome.ruledOut).toEqual(
    expect.arrayContaining(['answer.quiz.moon', 'answer.quiz.tides', 'answer.quiz.legs']),
  );
});

it('lets no free text in as a choice, in a first file or a later one', async () => {
  const study = await newStudy(CODES);
  const upload = (questionnaire, wave, last) =>
    study.upload(
      'responses',
      csv(
        'participant,comments',
        CODES.map((code) => `${code},${code === 'p15' ? last : 'no'}`),
      ),
      { questionnaire, wave },
    );
  await ok(upload('first', 'pre', 'He is so loud'));
  expect((await ok(study.get('/questionnaires/first'))).items[0].type).toBe('text');
  await ok(upload('later', 'pre', 'no'));
  await expectProblem(upload('later', 'post', 'He is so loud'), 422, 'invalid-rows', 'looks like free text');
});

it('keeps only whether a typed test answer was right, without "quotes"', async () => {
  const study = await newStudy();
  const items = ['a', 'b'].map((name) => ({ name, type: 'text', text: 'Which city?', correct: 'Rome' }));
  await ok(study.post('/questionnaires', { name: 'quiz', items, scales: { cities: { items: ['a', 'b'] } } }));
  await ok(study.post('/participants', { code: 'p00', consent: { ...CONSENT, scopes: ['gaze'] } }));
  expect((await ok(answer(study, 'p00', { a: 'rome!', b: 'Own words' }))).scores).toEqual({ cities: 1 });
  expect((await study.get('/participants/p00/export')).text).not.toContain('Own words');
});
