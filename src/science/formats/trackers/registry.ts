import { evtrack } from '../loggers/evtrack.js';
import { hciBrowser } from '../loggers/hci-browser.js';
import { rrweb } from '../loggers/rrweb/rrweb.js';
import { bids } from './bids/bids.js';
import { eyelinkAsc } from './eyelink-asc/eyelink-asc.js';
import { TABULAR_TRACKERS } from './tabular/formats.js';
import type { TrackerFormat } from './tracker-format.js';

/** The first that recognises a file reads it. Those with a header come first, since it is the surest sign. */
export const TRACKERS: TrackerFormat[] = [...TABULAR_TRACKERS, evtrack, eyelinkAsc, bids, hciBrowser, rrweb];
