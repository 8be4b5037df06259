import { isRecord } from '../../platform/api/validate-input.js';
import { refuseInput } from '../../platform/errors/problem.js';
import { toFixation } from '../../science/formats/fixation.js';
import { inTimeOrder } from '../../science/gaze/fixation-order.js';
import type { Fixation } from '../../science/streams.js';
import type { SentFixation } from './predictions.dto.js';

const KEYS = ['x', 'y', 'startMs', 'endMs', 'durationMs', 'stimulus'];
const MAX_MAGNITUDE = 1e15;

/** Cleans and orders fixations by the rules of an import. Checked in plain code, since there may be thousands. */
export function acceptFixations(sent: unknown[], defaultStimulus: string): Fixation[] {
  const fixations = sent.flatMap((item, index) => {
    const field = `fixations[${index}]`;
    if (!isRecord(item)) refuseInput(field, 'must be an object, such as { "x": 310, "y": 95, "durationMs": 220 }.');
    for (const [key, value] of Object.entries(item)) {
      if (!KEYS.includes(key)) refuseInput(`${field}.${key}`, `is not known. The keys are ${KEYS.join(', ')}.`);
      if (value === null) continue;
      if (key === 'stimulus') {
        if (typeof value !== 'string') refuseInput(`${field}.${key}`, 'must be text.');
      } else if (typeof value !== 'number' || Math.abs(value) > MAX_MAGNITUDE) {
        refuseInput(`${field}.${key}`, 'must be a number of a likely size.');
      }
    }
    const { x, y, startMs = null, endMs = null, durationMs = null, stimulus } = item as SentFixation;
    if (x === undefined || y === undefined) refuseInput(field, 'needs x and y.');
    if (durationMs === null && (startMs === null || endMs === null))
      refuseInput(field, 'needs durationMs, or startMs and endMs.');
    return (
      toFixation({
        x,
        y,
        startMs,
        endMs,
        durationMs,
        stimulus: stimulus?.trim().normalize('NFC') || defaultStimulus,
      }) ?? []
    );
  });
  return inTimeOrder(fixations);
}
