import type { PlotOptions, Scene } from './scene.js';

export function scanpath(scene: Scene, options: PlotOptions = {}): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${options.widthPx ?? 900}" height="${scene.height}"/>`;
}
