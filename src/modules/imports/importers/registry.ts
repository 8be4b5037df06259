import type { TableKind } from '../../../science/formats/rows.js';
import { importAois } from './aois.js';
import { importRecordings, importStimuli, importTasks } from './descriptions.js';
import type { Importer } from './import-context.js';
import { importLabels } from './labels.js';
import { importParticipants } from './participants.js';
import { importEvents, importFixations } from './streams.js';

export const IMPORTERS: Record<TableKind, Importer> = {
  participants: importParticipants,
  tasks: importTasks,
  recordings: importRecordings,
  stimuli: importStimuli,
  aois: importAois,
  fixations: importFixations,
  events: importEvents,
  labels: importLabels,
};
