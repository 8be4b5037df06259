import { expect, it } from '@jest/globals';
import { formsOfName, masker } from './mask.js';

it.each([
  ['who is ZOË', 'who is …'],
  ['https://a.example/?q=hi%20Zo%C3%AB+zoe', 'https://a.example/?q=hi …+…'],
  ['https://a.example/?q=100%25%20caf%C3%A9', 'https://a.example/?q=100%25%20caf%C3%A9'],
  ['p07_page, P07a and p071', '…_page, …a and p071'],
  ['zoetrope de a+b@c.example', 'zoetrope de …'],
  ['/zoesmith/jones2014/smithy', '/…/…2014/smithy'],
  ['我是王小明吗', '我是…吗'],
])('masks %s', (text, masked) => {
  expect(masker([...formsOfName('Zoë de Smith-Jones'), '王小明', 'p07', 'a+b@c.example'])(text)).toBe(masked);
});
