import type { Eye, Samples, View } from '../streams.js';
import type { Value } from '../values.js';
import type { Cells, Column, ColumnBatch } from './table.js';

/** The plain samples table, without the columns that name the recording. */
export function sampleColumns(eyes: readonly Eye[]): Column[] {
  return [
    { name: 'stimulus', type: 'text', description: 'What was on show. Missing where nothing was.' },
    { name: 'time', type: 'number', unit: 'ms', description: "When the sample was taken, on the recording's clock." },
    ...inOrder(eyes).flatMap(eyeColumns),
    { name: 'fixation', type: 'integer', description: '1 where the imported file put it in a fixation, 0 where not.' },
  ];
}

export function toSampleCells(samples: Samples, eyes: readonly Eye[]): ColumnBatch['cells'] {
  const onStimulus = (positions: Float64Array, origin: 'originX' | 'originY'): Float64Array => {
    const moved = positions.slice();
    for (const [view, from, to] of spansOf(samples)) for (let at = from; at < to; at++) moved[at] -= view[origin];
    return moved;
  };
  const eyeCells = (eye: Eye): Cells[] => {
    const gaze = samples.eyes[eye];
    return gaze
      ? [onStimulus(gaze.x, 'originX'), onStimulus(gaze.y, 'originY'), gaze.pupil ?? null]
      : [null, null, null];
  };
  return [
    viewCells(samples, (view) => view.stimulus),
    samples.timeMs,
    ...inOrder(eyes).flatMap(eyeCells),
    samples.inFixation ?? null,
  ];
}

/** Something of each sample's view. */
export function viewCells(samples: Samples, valueOf: (view: View) => Value): Cells {
  if (samples.views.length === 1) return valueOf(samples.views[0]);
  const cells = new Array<Value>(samples.timeMs.length);
  for (const [view, from, to] of spansOf(samples)) cells.fill(valueOf(view), from, to);
  return cells;
}

function spansOf({ views, timeMs }: Samples): [view: View, from: number, to: number][] {
  return views.map((view, index) => [view, view.fromIndex, views.at(index + 1)?.fromIndex ?? timeMs.length]);
}

function inOrder(eyes: readonly Eye[]): Eye[] {
  return (['cyclopean', 'left', 'right'] as const).filter((eye) => eyes.includes(eye));
}

function eyeColumns(eye: Eye): Column[] {
  const [prefix, gaze] = eye === 'cyclopean' ? ['', 'Gaze'] : [`${eye}_`, `The ${eye} eye's gaze`];
  const position = (axis: string, edge: string): Column => ({
    name: prefix + axis,
    type: 'number',
    unit: 'px',
    description: `${gaze}, from the stimulus's ${edge} edge. Missing where the sample is lost.`,
  });
  const pupil = eye === 'cyclopean' ? 'The pupil' : `The ${eye} pupil`;
  return [
    position('x', 'left'),
    position('y', 'top'),
    { name: `${prefix}pupil`, type: 'number', description: `${pupil}'s size, in the tracker's own unit.` },
  ];
}
