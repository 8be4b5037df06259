import { quantile } from '../stats/descriptive.js';
import type { Random } from '../stats/random.js';
import type { Metric } from './metrics.js';
import { rowsByParticipant, type Labelled } from './table.js';

const RESAMPLES = 1000;

/** A score and its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Percentile intervals from drawing whole participants, since one person's rows are not independent evidence. */
export function bootstrap({ classOfRow, participantOfRow }: Labelled, metrics: Metric[], random: Random): Estimate[] {
  const participants = rowsByParticipant(participantOfRow);
  const samples = metrics.map((): number[] => []);
  const timesCounted = new Int32Array(classOfRow.length);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    timesCounted.fill(0);
    for (let draw = 0; draw < participants.length; draw++) {
      for (const row of participants[random.int(participants.length)]) timesCounted[row]++;
    }
    // A resample of one class has no AUC.
    const firstClass = classOfRow[timesCounted.findIndex((times) => times > 0)];
    if (classOfRow.some((k, row) => k !== firstClass && timesCounted[row] > 0)) {
      metrics.forEach((metric, i) => samples[i].push(metric(timesCounted)));
    }
  }
  return metrics.map((metric, i) => ({
    value: metric(),
    low: quantile(samples[i], 0.025)!,
    high: quantile(samples[i], 0.975)!,
  }));
}
