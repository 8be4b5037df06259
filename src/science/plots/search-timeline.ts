import type { Browsing } from '../search/browsing.js';
import { element, text } from './svg.js';

export function searchTimeline(browsing: Browsing, title: string): string {
  return element('svg', { xmlns: 'http://www.w3.org/2000/svg' }, text(title, 0, 14));
}
