import type { TrackerFormat } from '../tracker-format.js';

export const TABULAR_TRACKERS: TrackerFormat[] = [];
