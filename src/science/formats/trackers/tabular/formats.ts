import type { TrackerFormat } from '../tracker-format.js';
import { dataViewerFixations, dataViewerSamples } from './data-viewer.js';
import { gazepoint } from './gazepoint.js';
import { jsPsychCsv } from './jspsych/csv.js';
import { jsPsychJson } from './jspsych/json.js';
import { pupilCloudFixations, pupilCloudGaze } from './pupil-labs/cloud.js';
import { pupilCoreFixations, pupilCoreGaze } from './pupil-labs/core.js';
import { begazeEventStatistics, begazeRawData } from './smi/begaze-tables.js';
import { smiEvents } from './smi/events.js';
import { smiSamples } from './smi/samples.js';
import { tobiiProLab } from './tobii/pro-lab.js';
import { tobiiStudio2 } from './tobii/studio-2.js';
import { tobiiStudio3 } from './tobii/studio-3.js';

/** The first that recognises a file reads it. */
export const TABULAR_TRACKERS: TrackerFormat[] = [
  jsPsychJson,
  jsPsychCsv,
  tobiiStudio2,
  tobiiStudio3,
  tobiiProLab,
  dataViewerSamples,
  dataViewerFixations,
  smiSamples,
  smiEvents,
  begazeRawData,
  begazeEventStatistics,
  gazepoint,
  pupilCloudGaze,
  pupilCloudFixations,
  pupilCoreGaze,
  pupilCoreFixations,
];
