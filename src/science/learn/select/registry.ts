import { backward } from './backward.js';
import { genetic } from './genetic.js';
import { informationGain } from './information-gain.js';
import type { Selector } from './selector.js';

export const SELECTORS: Record<string, Selector> = {
  'information-gain': informationGain,
  backward,
  genetic,
};
