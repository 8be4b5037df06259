import { expect, it } from '@jest/globals';
import { withoutSecrets } from './address.js';

const stored = (address, key = 'key') => withoutSecrets(address, Buffer.from(key));

it.each([
  ['https://search.example/find?q=red+pandas&page=2', 'https://search.example/find?q=red+pandas&page=2'],
  ['https://user:pa@ss@site.example/a@b', 'https://site.example/a@b'],
  ['user:secret@site.example/a', 'site.example/a'],
  ['about:blank', 'about:blank'],
])('stores %s as %s', (address, expected) => expect(stored(address)).toBe(expected));

it('hides other parameters and the fragment', () => {
  expect(stored('https://site.example/?token=abc&q=x&mail=a%40b#access=def')).toMatch(
    /^https:\/\/site\.example\/\?q=x&_=[0-9a-f]{16}#[0-9a-f]{16}$/,
  );
});

it('keeps different pages different, and one page the same, within one study only', () => {
  expect(stored('/?id=1')).not.toBe(stored('/?id=2'));
  expect(stored('/?id=1&x=2')).toBe(stored('/?x=2&id=1'));
  expect(stored('/?id=1')).not.toBe(stored('/?id=1', 'another key'));
});

it.each([
  'https://shop.example/a;jsessionid=SECRET/b',
  'https://www.google.com/url?q=https://example.org/a?token=SECRET',
  'https://mail.google.com/mail/u/0/?q=SECRET',
  'https://shop.example/login?p=SECRET&text=SECRET',
])('keeps nothing secret of %s, and still tells it from another', (address) => {
  const [one, another] = [address, address.replace('SECRET', 'OTHER')].map((text) =>
    withoutSecrets(text, new Uint8Array(32)),
  );
  expect([one.includes('SECRET'), one === another]).toEqual([false, false]);
});
