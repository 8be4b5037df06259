import { createHmac } from 'node:crypto';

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
 * personal data, each become a keyed hash, so that different pages stay different.
 */
export function withoutSecrets(address: string, key: Uint8Array): string {
  const hash = (text: string): string => createHmac('sha256', key).update(text).digest('hex').slice(0, 16);
  const [, page, query = '', fragment] = PARTS.exec(address) ?? [];
  const parameters = query.split('&').filter(Boolean);
  const isKept = (parameter: string): boolean => KEPT_PARAMETERS.has(parameter.split('=', 1)[0]);
  const hidden = parameters.filter((parameter) => !isKept(parameter)).sort();
  const shown = [...parameters.filter(isKept), ...(hidden.length > 0 ? [`_=${hash(hidden.join('&'))}`] : [])];
  return (
    page.replace(CREDENTIALS, '$1') +
    (shown.length > 0 ? `?${shown.join('&')}` : '') +
    (fragment ? `#${hash(fragment)}` : '')
  );
}
