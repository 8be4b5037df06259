import { setImmediate, setTimeout } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { SharedReads } from './shared-reads.js';

it('shares a read among those who ask at once, and never with one who asks after it began', async () => {
  const shared = new SharedReads();
  let [stored, reads] = ['valid', 0];
  const ask = (question = 'key') =>
    shared.read(question, () => {
      reads++;
      return setTimeout(20, `${question} ${stored}`);
    });

  const early = [ask(), ask(), ask('other')];
  await setImmediate();
  stored = 'revoked';
  expect(await Promise.all([...early, ask()])).toEqual(['key valid', 'key valid', 'other valid', 'key revoked']);
  expect(reads).toBe(3);
});
