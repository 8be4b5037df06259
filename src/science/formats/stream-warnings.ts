// What plain tables and trackers' exports both say.
export const BOTCHED_FIXATION = 'A fixation with no position, or no duration above 0, was left out.';
export const CLOCK_STEPS_BACK = 'The clock steps backwards within a recording. The rows were kept.';
export const LOST_SAMPLE = 'A sample has no position, and was kept as lost.';
