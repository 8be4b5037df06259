import { expect, it } from '@jest/globals';
import { csvOf, ok } from '../support/api.js';
import { CONSENT, newStudy, recordingOf } from '../support/studies.js';

const ADDRESS = 'https://www.google.nl/search?q=waarom+zoemen+bijen&session=s3cret';
const hci = (timeMs, event, ...rest) =>
  [1_700_000_000_000 + timeMs, '14-11-2023', '23:13:20', event, ...rest, ADDRESS].join('\t');

const LOGS = {
  'hci-browser': [
    hci(0, 'LoadCap', 'clientx=9', 'clienty=9', ADDRESS),
    hci(500, 'KeyPress', 'key=Ü', 'keycode=85', 'combi='),
    hci(2000, 'LClick', 'x=5', 'y=6', 'undefined'),
  ].join('\n'),
  evtrack: [
    'cursor timestamp xpos ypos event xpath attrs extras',
    '0 1700000000000 0 0 load / {} {}',
    '0 1700000000500 0 0 keydown //input {"INPUT":{"value":"Ü s3cret"}} {"key":"Ü"}',
    '0 1700000002000 5 6 click //a {} {}',
  ].join('\n'),
  rrweb: JSON.stringify([
    { type: 4, data: { href: ADDRESS, width: 9, height: 9 }, timestamp: 1_700_000_000_000 },
    { type: 3, data: { source: 5, id: 4, text: 'Ü' }, timestamp: 1_700_000_000_500 },
    { type: 3, data: { source: 2, type: 2, id: 1, x: 5, y: 6 }, timestamp: 1_700_000_002_000 },
  ]),
};

it.each(Object.keys(LOGS))(
  'takes a log of %s with consent to events alone, and keeps nothing typed or secret',
  async (format) => {
    const study = await newStudy();
    await ok(study.put('', { name: 'A study', language: 'nl' }));
    await ok(study.post('/participants', { code: 'a', consent: { ...CONSENT, scopes: ['events'] } }));
    await ok(study.upload('gaze', LOGS[format], { fileName: 'a.log', constants: { participant: 'a', task: 'read' } }));

    const events = await csvOf(study.get('/exports/events.csv'));
    expect(events.map(({ type }) => type)).toEqual(['pageview', 'key', 'click']);
    expect(JSON.stringify(events)).not.toMatch(/Ü|s3cret/);
    const { values } = await ok(study.get(`/recordings/${(await recordingOf(study, 'a')).id}/features`));
    expect(values).toMatchObject({ 'search.taskTimeS': 2, 'search.clicks': 1 });
    // evtrack logs no addresses.
    if (format !== 'evtrack')
      expect(values).toMatchObject({
        'search.queryLengthMean': 3,
        'search.questionWord': 1,
        'search.nounsMean': expect.any(Number),
      });
  },
);
