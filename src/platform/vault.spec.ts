import { expect, it } from '@jest/globals';
import { Vault } from './vault.js';

const vault = new Vault('k'.repeat(32));

it('opens what it sealed, and never seals the same text alike', () => {
  const [first, second] = [1, 2].map(() => vault.seal('owner', { name: 'Zoë' }));
  expect(vault.open('owner', first)).toEqual({ name: 'Zoë' });
  expect(first).not.toEqual(second);
  expect(Buffer.from(first).includes('name')).toBe(false);
});

it('opens nothing under another key, for another owner, or once a byte has changed', () => {
  const sealed = vault.seal('owner', 'a name');
  expect(() => new Vault('x'.repeat(32)).open('owner', sealed)).toThrow();
  expect(() => vault.open('other', sealed)).toThrow();
  for (let at = 0; at < sealed.length; at++) {
    expect(() => vault.open('owner', sealed.with(at, sealed[at] ^ 1))).toThrow();
  }
});
