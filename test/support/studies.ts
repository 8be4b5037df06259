import { admin, apiFor, ok } from './api.js';

export const CONSENT = { obtainedElsewhere: 'Signed on paper' };

export const csv = (...lines) => `${lines.flat().join('\n')}\n`;

/** A new study, as its coordinator sees it, in which these participants have consented. */
export async function newStudy(codes = [], coordinator = admin()) {
  const { id } = await ok(coordinator.post('/studies', { name: 'A study' }));
  const study = { id, ...coordinator.in(id) };
  for (const code of codes) await ok(study.post('/participants', { code, consent: CONSENT }));
  return study;
}

export async function newMember(study, role, name = role) {
  const { id, key } = await ok(study.at('/api/v1').post('/accounts', { name }));
  await ok(study.send('put', `/members/${id}`, { role }));
  return { accountId: id, ...apiFor(key, '/api/v1', study.url).in(study.id) };
}

export async function recordingOf(study, participant, task = 'read') {
  const { items } = await ok(study.get(`/recordings?participant=${participant}&task=${task}`));
  return items.at(-1);
}

export const CODES = Array.from({ length: 16 }, (_, index) => `p${String(index).padStart(2, '0')}`);

/** Simulated readers. Those with an even number are slow: their fixations last about 300 ms, not 150. */
export const speedOf = (code) => (Number(code.slice(1)) % 2 === 0 ? 'slow' : 'fast');

export function fixationsOf(code) {
  const number = Number(code.slice(1));
  return [0, 1, 2, 3].map((step) => ({
    x: 100 + 90.1 * step + ((number * 37 + step * step * 11) % 23),
    y: 100 + ((number * 13 + step * 7) % 17) / 3,
    startMs: 1000 * step,
    durationMs: (speedOf(code) === 'slow' ? 300 : 150) + ((number * 7 + step * 5) % 19),
  }));
}

export function fixationsCsv(codes = CODES) {
  const rows = codes.flatMap((code) =>
    fixationsOf(code).map((f) => [code, 'read', f.startMs, f.durationMs, f.x, f.y].join()),
  );
  return csv('participant,task,start,duration,x,y', rows);
}

export function rosterCsv(codes = CODES) {
  return csv(
    'participant,speed,age',
    codes.map((code) => `${code},${speedOf(code)},${20 + (Number(code.slice(1)) >> 1)}`),
  );
}

export const SPEED = { name: 'speed', target: 'participant.speed', features: ['gaze'] };

export async function studyWithData(coordinator = admin()) {
  const study = await newStudy([], coordinator);
  const roster = await ok(study.upload('participants', rosterCsv(), { consent: CONSENT }));
  const fixations = await ok(study.upload('fixations', fixationsCsv()));
  return { ...study, rosterId: roster.id, fixationsId: fixations.id };
}

export async function train(study, analysis = SPEED) {
  await ok(study.post('/analyses', analysis));
  return ok(study.post(`/analyses/${analysis.name}/runs?waitS=150`));
}

export async function isRetired(study, run) {
  return (await ok(study.get(`/runs/${run.id}`))).model.retiredAt !== null;
}
