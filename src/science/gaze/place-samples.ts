import { type BrowserEvent, EYES, type Samples } from '../streams.js';
import { scrollFinder } from './scrolling.js';

/**
 * A copy whose positions count from the stimulus's top left, so that every view's origin is 0. Give no `scrolls` for
 * samples that do not follow them.
 */
export function placeSamples(samples: Samples, scrolls: readonly BrowserEvent[]): Samples {
  const { timeMs, views } = samples;
  const scrollAt = scrollFinder(scrolls);
  const shiftX = new Float64Array(timeMs.length);
  const shiftY = new Float64Array(timeMs.length);
  views.forEach(({ fromIndex, originX, originY }, index) => {
    const end = views[index + 1]?.fromIndex ?? timeMs.length;
    for (let i = fromIndex; i < end; i++) {
      const scroll = scrollAt(timeMs[i]);
      shiftX[i] = scroll.x - originX;
      shiftY[i] = scroll.y - originY;
    }
  });

  const eyes: Samples['eyes'] = {};
  for (const name of EYES) {
    const eye = samples.eyes[name];
    if (eye) eyes[name] = { ...eye, x: eye.x.map((x, i) => x + shiftX[i]), y: eye.y.map((y, i) => y + shiftY[i]) };
  }
  return { ...samples, eyes, views: views.map((view) => ({ ...view, originX: 0, originY: 0 })) };
}
