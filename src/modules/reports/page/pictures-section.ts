import { formatCount } from '../../../science/formats/wording.js';
import { aoiTimeline } from '../../../science/plots/aoi-timeline.js';
import { heatMap } from '../../../science/plots/heat-map.js';
import { scanpath } from '../../../science/plots/scanpath.js';
import type { PlotOptions, Scene } from '../../../science/plots/scene.js';
import { searchTimeline } from '../../../science/plots/search-timeline.js';
import type { Timeline } from '../../pictures/timelines.js';
import { html, Html } from './html.js';

export const PICTURE_WIDTH_PX = 824;
/** A page up to this many times as tall as it is wide gets the full width. Two pictures of a longer one stand side by side. */
const MAX_WIDE_RATIO = 1;

export interface Pictures {
  scenes: Scene[];
  /** How many other stimuli have gaze. */
  omitted: number;
}

export function picturesSection({ scenes, omitted }: Pictures): Html | false {
  return (
    scenes.length > 0 &&
    html`<h2>Where people looked</h2>
      ${scenes.map(picturesOf)}
      ${omitted > 0 && html`<p class="quiet">Not shown: ${formatCount(omitted)} more with gaze. The API draws any stimulus, for one recording or a group.</p>`}`
  );
}

function picturesOf(scene: Scene, index: number): Html {
  const { title, width, height, image, aois } = scene;
  const useId = `page-${index}`;
  const shared = image && 'href' in image && image.href;
  const widthPx = height / width > MAX_WIDE_RATIO ? PICTURE_WIDTH_PX / 2 : PICTURE_WIDTH_PX;
  const draw = (plot: typeof heatMap, options: PlotOptions): Html =>
    new Html(
      plot({ ...scene, image: shared ? { useId } : undefined }, { ...options, idPrefix: `${useId}-${plot.name}` }),
    );
  return html`<details class="pictures" ${index === 0 && 'open'}>
    <summary>${title}</summary>
    ${
      shared &&
      html`<svg class="defs" width="0" height="0">
        <defs>
          <image id="${useId}" width="${width}" height="${height}" preserveAspectRatio="none" href="${shared}" />
        </defs>
      </svg>`
    }
    <div>
      ${draw(heatMap, { widthPx })} ${draw(scanpath, { widthPx })}
      ${aois.length > 0 && draw(aoiTimeline, { widthPx: PICTURE_WIDTH_PX })}
    </div>
  </details>`;
}

export function timelinesSection(timelines: Timeline[]): Html | false {
  const drawn = timelines.map(
    ({ title, browsing }, index) =>
      html`<details class="pictures" ${index === 0 && 'open'}>
        <summary>${title}</summary>
        <div>${new Html(searchTimeline(browsing, title))}</div>
      </details>`,
  );
  return (
    drawn.length > 0 &&
    html`<h2>How people browsed</h2>
      ${drawn}
      <p class="quiet">These are the first recordings with browser events. The API draws any other.</p>`
  );
}
