import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { withoutSecrets } from './address.js';
import { searchPageOf } from './engines.js';

const OWN = [
  { host: 'library.example', parameter: 'find[all]' },
  { host: 'localhost:8080', parameter: 'term' },
];
const stored = (address) => withoutSecrets(address, Buffer.from('key'), OWN);

it.each([
  ['https://www.google.co.uk/search?hl=en&q=red+panda', 'red panda', false],
  ['www.google.com.tr/search?q=k%C4%B1z%C4%B1l&udm=2', 'kızıl', true],
  ['http://www.google.nl/', null, false],
  ['http://www.google.nl/search?q=old&tbm=isch#hl=nl&q=new', 'new', false],
  ['http://www.google.nl/#q=panda&tbm=isch&fp=1', 'panda', true],
  ['http://images.google.de/images?q=b%E4r', 'bär', true],
  ['https://www.google.com/search?q=100%+c%2B%2B%', '100% c++%', false],
  ['https://cn.bing.com/search?q=panda&first=11', 'panda', false],
  ['https://www.bing.com/images/search?q=panda', 'panda', true],
  ['https://html.duckduckgo.com/html/?q=panda', 'panda', false],
  ['https://duckduckgo.com/?t=h_&q=panda&iar=images', 'panda', true],
  ['https://www.baidu.com/s?wd=%E7%86%8A%E7%8C%AB', '熊猫', false],
  ['http://www.baidu.com/s?wd=%D6%D0%B9%FA', '中国', false],
  ['https://image.baidu.com/search/index?tn=baiduimage&word=panda', 'panda', true],
  ['https://www.ecosia.org/search?q=panda&p=1', 'panda', false],
  ['https://www.ecosia.org/images?q=panda', 'panda', true],
  ['https://nl.search.yahoo.com/search;_ylt=A0?p=panda', 'panda', false],
  ['https://images.search.yahoo.com/search/images?p=panda', 'panda', true],
  ['https://search.yahoo.co.jp/image/search?p=panda', 'panda', true],
  ['https://nl.m.wikipedia.org/w/index.php?search=panda&title=Speciaal:Zoeken', 'panda', false],
  ['https://en.wikipedia.org/w/index.php?search=panda&profile=images', 'panda', true],
  ['https://WWW.Library.example/list?find%5Ball%5D=panda&user=ann', 'panda', false],
  ['http://localhost:8080/?term=panda', 'panda', false],
])('reads %s, also as it is stored', (address, query, isImageSearch) => {
  expect(searchPageOf(address, OWN)).toEqual({ query, isImageSearch });
  expect(searchPageOf(stored(address), OWN)).toEqual({ query, isImageSearch });
});

it.each([
  'https://mail.google.com/?q=panda',
  'https://google.example.com/search?q=panda',
  'https://google.com.example.org/search?q=panda',
  'https://notgoogle.com/search?q=panda',
  'https://www.google.com/url?q=https://zoo.example/',
  'https://www.google.com/maps?q=zoo',
  'https://mail.yahoo.com/search?p=panda',
  'https://baike.baidu.com/?word=panda',
  'https://en.wikipedia.org/wiki/Red_panda',
  'https://library.example/book/12',
  'http://localhost:9090/?term=panda',
  'about:blank',
  'http://[',
])('takes %s for no search page', (address) => expect(searchPageOf(address, OWN)).toBeNull());

it("keeps an engine's own parameters on its host only, and nothing else of a fragment", () => {
  expect(stored('https://zoo.example/?term=ann&profile=ann#q=ann')).not.toContain('ann');
  expect(stored('https://www.google.com/#q=panda&token=ann')).toMatch(/\/#q=panda&_=[0-9a-f]{16}$/);
});

it('reads back any query, and throws on no address', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), fc.string(), (text, junk) => {
    const address = `https://www.google.com/search?q=x${encodeURIComponent(text)}x`;
    expect(searchPageOf(stored(address), OWN).query).toBe(`x${text}x`);
    for (const broken of [junk, `${address}%E4%${junk}`]) searchPageOf(stored(broken), OWN);
  });
  fc.assert(property, { seed: 1 });
});
