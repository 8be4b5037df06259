import { describe, expect, it } from '@jest/globals';
import { read, refusal } from '../spec-support.js';
import { parseInstant } from './instants.js';

const events = (...times: string[]) => `participant,task,type,time\n${times.map((t) => `1,a,click,${t}\n`).join('')}`;

describe('an instant', () => {
  it.each([
    ['1970-01-02T00:00:00Z', 86_400_000],
    ['1970-01-01T01:00:01.25+01:00', 1250],
    ['1970-01-01 00:00-0130', 5_400_000],
    ['1970-01-01T00:00:00,0015Z', 1.5],
    ['1970-02-30T00:00:00Z', undefined],
    ['1970-01-01T25:00:00Z', undefined],
    ['1970-01-01', undefined],
  ])('%s is %p ms', (text, epochMs) => {
    expect(parseInstant(text)?.epochMs).toBe(epochMs);
  });

  it('is read as UTC where it has no zone, with a warning', async () => {
    const { rows, warnings } = await read('events', events('1970-01-01T00:00:02'));
    expect(rows[0].event.timeMs).toBe(2000);
    expect(warnings[0].message).toContain('UTC');
  });

  it.each(['5000', '2015-04-03T10:00:01'])('cannot be followed by %s, which is on another clock', async (time) => {
    expect((await refusal('events', events('2015-04-03T10:00:00Z', time))).places).toMatchObject([{ line: 3 }]);
  });

  it('is not guessed from 03/04/2015', async () => {
    expect(await refusal('events', events('03/04/2015 10:00'))).toMatchObject({
      code: 'ambiguous-file',
      message: expect.stringMatching(/Line 2, column "time".*either way round.*ISO 8601/),
    });
  });

  it('is refused where a spreadsheet has rounded it', async () => {
    expect((await refusal('events', events('1.58211E+12'))).message).toContain('rounded');
  });
});
