import { createHmac } from 'node:crypto';
import type { SearchEngine } from './browsing.js';
import { parametersRead } from './engines.js';
import { nameOf } from './parameters.js';

/** The parameters in which search engines carry the query, the page of results and the type of search. */
const KEPT_PARAMETERS = new Set([
  ...['q', 'query', 'search', 'search_query', 'wd', 'word', 'p', 'text'],
  ...['page', 'start', 'first', 'offset', 'pn', 'b'],
  ...['tbm', 'udm', 'ia', 'iax', 'tn'],
]);

const PARTS = /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;
const CREDENTIALS = /^((?:[a-z][a-z\d+.-]*:)?\/\/)?[^/]*@/i;

/**
 * A web address as it may be stored. Credentials go. Other parameters and the fragment, which may hold tokens or
 * personal data, each become a keyed hash, so that different pages stay different. On a search engine's pages, all
 * that the features read stays too.
 */
export function withoutSecrets(address: string, key: Uint8Array, engines: readonly SearchEngine[] = []): string {
  const hash = (text: string): string => createHmac('sha256', key).update(text).digest('hex').slice(0, 16);
  const keeping = (parameters: string, isKept: (name: string) => boolean): string => {
    const pairs = parameters.split('&').filter(Boolean);
    const hidden = pairs.filter((pair) => !isKept(nameOf(pair))).sort();
    const kept = pairs.filter((pair) => isKept(nameOf(pair)));
    return [...kept, ...(hidden.length > 0 ? [`_=${hash(hidden.join('&'))}`] : [])].join('&');
  };

  const [, page, query = '', fragment = ''] = PARTS.exec(address) ?? [];
  const bare = page.replace(CREDENTIALS, '$1');
  if (!query && !fragment) return bare;
  const { inQuery, inFragment } = parametersRead(bare, engines);
  const shownQuery = keeping(query, (name) => KEPT_PARAMETERS.has(name) || inQuery.includes(name));
  const shownFragment =
    inFragment.length > 0 ? keeping(fragment, (name) => inFragment.includes(name)) : fragment && hash(fragment);
  return bare + (shownQuery && `?${shownQuery}`) + (shownFragment && `#${shownFragment}`);
}
