import { adImpressions } from './ad-impressions/template.js';
import { familiarity } from './familiarity/template.js';
import { searchRoles } from './search-roles/template.js';
import type { Template } from './template.js';

export type { Simulation, Template } from './template.js';

export const TEMPLATES: Record<string, Template> = {
  familiarity,
  'search-roles': searchRoles,
  'ad-impressions': adImpressions,
};
