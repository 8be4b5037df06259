import type { RecordingInputs } from '../feature-set.js';
import type { Values } from '../values.js';
import { layoutValues } from './layout.js';
import { queriesInForce } from './queries-in-force.js';
import { seenPagesOf } from './seen-pages.js';

/** Raise it with any change to a value, so that stored features are computed again. */
export const AREA_VERSION = 1;

export const AREA_FEATURES: Record<'look' | 'cursor' | 'layout', Record<string, string>> = {
  look: {
    dwellMs: 'Total duration of the fixations in the AOI',
    fixationCount: 'Fixations in the AOI',
    visits: 'Runs of consecutive fixations in the AOI',
    timeToFirstMs: "Time from the stimulus's onset to the first fixation in the AOI",
  },
  cursor: {
    dwellMs: 'Time that the mouse spent in the AOI',
    visits: 'Runs of consecutive mouse positions in the AOI',
    minDistancePx: "Least distance from a mouse position to the AOI's box, 0 inside it",
    clicked: '1 if the AOI was clicked, else 0',
  },
  layout: {
    kind: 'Region, result, advert or side',
    rank: 'The rank that the AOI was given',
    x: "Left edge of the AOI's box, in pixels",
    y: "Top edge of the AOI's box, in pixels",
    width: "Width of the AOI's box, in pixels",
    height: "Height of the AOI's box, in pixels",
    areaPx: "Area of the AOI's shape, in square pixels",
    placement: 'Above, among, below or beside the results',
    queryOverlap: "Jaccard similarity of the words of the AOI's text and of the query",
  },
};

export interface AreaRow {
  stimulus: string;
  aoi: string;
  values: Values;
}

/** A row for each AOI of each stimulus that the recording has a fixation or an event on. */
export function areaRowsOf(inputs: RecordingInputs): AreaRow[] {
  const queries = queriesInForce(inputs);
  return seenPagesOf(inputs).flatMap(({ stimulus, areas }) =>
    areas.map(({ area, placement, look, cursor }) => ({
      stimulus,
      aoi: area.name,
      values: {
        ...named('look', look),
        ...named('cursor', cursor),
        ...named('layout', layoutValues(area, placement, queries.get(stimulus), inputs.browsing?.language)),
      },
    })),
  );
}

function named(set: keyof typeof AREA_FEATURES, values: object | null): Values {
  const given: Values = { ...values };
  return Object.fromEntries(Object.keys(AREA_FEATURES[set]).map((name) => [`${set}.${name}`, given[name] ?? null]));
}
