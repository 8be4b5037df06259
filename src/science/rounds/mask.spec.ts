import { expect, it } from '@jest/globals';
import { masker } from './mask.js';

it.each([
  ['who is ZOË', 'who is …'],
  ['https://a.example/?q=hi%20Zo%C3%AB+zoe', 'https://a.example/?q=hi%20…+…'],
  ['p07_page and p071', '…_page and p071'],
  ['zoetrope de a+b@c.example', 'zoetrope de …'],
])('masks %s', (text, masked) => {
  expect(masker(['Zoë', 'de', 'p07', 'a+b@c.example'])(text)).toBe(masked);
});
