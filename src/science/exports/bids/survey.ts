import { type Eye, EYES, type Samples } from '../../streams.js';

export interface Showing {
  stimulus: string | null;
  startMs: number;
  endMs: number;
}

/** What must be known of a recording's samples before the first is written. */
export interface Survey {
  eyesWithPupil: Set<Eye>;
  hasFixationFlag: boolean;
  /** Each lasts until the next begins, and the last until the last sample. */
  showings: Showing[];
}

export async function surveySamples(blocks: AsyncIterable<Samples>): Promise<Survey> {
  const survey: Survey = { eyesWithPupil: new Set(), hasFixationFlag: false, showings: [] };
  for await (const { timeMs, eyes, inFixation, views } of blocks) {
    if (timeMs.length === 0) continue;
    for (const eye of EYES) if (eyes[eye]?.pupil) survey.eyesWithPupil.add(eye);
    survey.hasFixationFlag ||= inFixation !== undefined;
    for (const { stimulus, fromIndex } of views) {
      const current = survey.showings.at(-1);
      const startMs = timeMs[fromIndex];
      if (current) current.endMs = startMs;
      if (current?.stimulus !== stimulus) survey.showings.push({ stimulus, startMs, endMs: startMs });
    }
    survey.showings[survey.showings.length - 1].endMs = timeMs[timeMs.length - 1];
  }
  return survey;
}
