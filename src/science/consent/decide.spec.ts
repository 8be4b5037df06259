import { expect, it } from '@jest/globals';
import { decideConsent } from './decide.js';

const SCHOOL = { ageOfConsent: 16, admitsMinors: true, guardians: 2 };
const ALL = ['gaze', 'events', 'video', 'quotes', 'training'];
let recorded = 100;

const sign = (signer, more = {}) => ({
  id: String(recorded++),
  signer,
  formId: 'v1',
  agrees: true,
  assent: signer === 'participant',
  scopes: ALL,
  signedOn: '2026-03-01',
  ...more,
});
const asAdult = (more = {}) => sign('participant', { assent: false, ...more });
const family = () => [sign('guardian'), sign('secondGuardian'), sign('participant')];
const word = (scopes) => ({ id: String(recorded++), scopes });

/** `age` is that in 2026. */
const decide = (age, signatures, { rules = SCHOOL, today = '2026-06-01', ...rest } = {}) =>
  decideConsent({
    rules,
    today,
    signatures,
    byTables: [],
    ageOn: (date) => (age === null ? null : age + Number(date.slice(0, 4)) - 2026),
    ...rest,
  });

it('needs every guardian that the study asks for, and the child', () => {
  expect(decide(9, [])).toMatchObject({ status: 'none', awaiting: ['guardian', 'secondGuardian', 'participant'] });
  for (const absent of ['guardian', 'secondGuardian', 'participant']) {
    const signatures = family().filter(({ signer }) => signer !== absent);
    expect(decide(9, signatures)).toEqual({ status: 'awaiting', scopes: [], awaiting: [absent] });
  }
  expect(decide(9, family())).toEqual({ status: 'given', scopes: ALL, awaiting: [], basisId: 'v1' });
  const rules = { ...SCHOOL, guardians: 1 };
  expect(decide(9, [sign('guardian'), sign('participant')], { rules }).status).toBe('given');
});

it('lets someone of exactly the age of consent sign alone', () => {
  expect(decide(16, [asAdult()]).status).toBe('given');
  expect(decide(15, [asAdult()]).status).toBe('awaiting');
});

it('passes an unknown age as adult only where the study admits no minors', () => {
  expect(decide(null, [asAdult()]).status).toBe('awaiting');
  const rules = { ...SCHOOL, admitsMinors: false };
  expect(decide(null, [asAdult()], { rules }).status).toBe('given');
  expect(decide(null, [sign('participant')], { rules })).toMatchObject({
    status: 'awaiting',
    awaiting: ['participant'],
  });
  expect(decide(9, family(), { rules }).status).toBe('underage');
});

it('takes no guardian for an adult', () => {
  expect(decide(30, family())).toMatchObject({ status: 'awaiting', awaiting: ['participant'] });
});

it('covers only what every signer allows', () => {
  const signatures = [
    sign('guardian', { scopes: ['gaze', 'events', 'training'] }),
    sign('secondGuardian'),
    sign('participant', { scopes: ['video', 'training', 'gaze'] }),
  ];
  expect(decide(9, signatures).scopes).toEqual(['gaze', 'training']);
});

it("ends with anyone's no, even a guardian's who need not sign, until they say otherwise", () => {
  const rules = { ...SCHOOL, guardians: 1 };
  const signatures = [...family(), sign('secondGuardian', { agrees: false })];
  expect(decide(9, signatures, { rules, byWord: word(ALL) })).toEqual({ status: 'refused', scopes: [], awaiting: [] });
  expect(decide(9, [...signatures, sign('secondGuardian')], { rules }).status).toBe('given');
});

it('goes by the day of signing, and not by when a paper was typed in', () => {
  const [no, olderYes] = [asAdult({ agrees: false, signedOn: '2026-04-01' }), asAdult()];
  expect(decide(30, [no, olderYes]).status).toBe('refused');
});

it('needs all the signatures on one version, and meanwhile narrows the older consent', () => {
  const mixed = [sign('guardian'), sign('secondGuardian'), sign('participant', { formId: 'v2' })];
  expect(decide(9, mixed).awaiting).toEqual(['guardian', 'secondGuardian']);
  const renewing = [...family(), sign('guardian', { formId: 'v2', scopes: ['gaze'] })];
  expect(decide(9, renewing)).toMatchObject({ status: 'given', basisId: 'v1', scopes: ['gaze'] });
});

it("keeps guardians' consent when a child comes of age, until they sign for themselves", () => {
  const signatures = [sign('guardian', { scopes: ['gaze'] }), sign('secondGuardian'), sign('participant')];
  expect(decide(15, signatures, { today: '2028-01-01' }).scopes).toEqual(['gaze']);
  expect(decide(15, [...signatures, asAdult({ signedOn: '2028-01-01' })], { today: '2028-01-01' }).scopes).toEqual(ALL);
});

it("lets the coordinator's word narrow a signature, and never widen it", () => {
  const signed = asAdult({ scopes: ['gaze', 'events'] });
  expect(decide(30, [signed], { byWord: word(['gaze', 'video']) }).scopes).toEqual(['gaze']);
  const byWord = word(['gaze']);
  expect(decide(30, [asAdult()], { byWord }).scopes).toEqual(ALL);
  expect(decide(9, [], { byWord, byTables: [word(ALL)] }).scopes).toEqual(['gaze']);
});

it('lets a no through a link stand against a paper yes that may have come before it', () => {
  const statusAfterPaperOf = (signedOn) =>
    decide(30, [asAdult({ agrees: false }), asAdult({ onPaper: true, signedOn })]).status;
  expect(['2026-03-01', '2026-03-02', '2026-03-03'].map(statusAfterPaperOf)).toEqual(['refused', 'refused', 'given']);
});

it("hears a guardian's no unless the participant is known to be of age", () => {
  const rules = { ...SCHOOL, admitsMinors: false };
  const statusAt = (age) => decide(age, [asAdult(), sign('guardian', { agrees: false })], { rules }).status;
  expect([statusAt(null), statusAt(30)]).toEqual(['refused', 'given']);
});
