import { clamp } from '../../stats/arithmetic.js';
import type { Random } from '../../stats/random.js';
import { around, oneOf } from '../draws.js';
import type { Row } from '../template.js';
import { SEARCH_HOST, type SearchTask } from './tasks.js';

const MAX_TIME_MS = 300_000;

/** How a child goes about one task, in standard scores. */
export interface Manner {
  /** Types whole questions, slowly. */
  wordiness: number;
  /** Keeps at it for longer. */
  effort: number;
  /** Moves the mouse far, and opens pages that are off the task. */
  restlessness: number;
  /** Scrolls past the text, to the pictures. */
  pictures: number;
  /** Corrects more, and goes back sooner. */
  struggle: number;
}

/** One recording's events, from 0 ms to an `end` event. */
export function simulateSearch(random: Random, task: SearchTask, manner: Manner): Row[] {
  const endMs = Math.min(MAX_TIME_MS, around(random, 115_000 * Math.exp(0.25 * manner.effort), 0.1));
  const events: Row[] = [{ time: 0, type: 'pageview', url: `https://${SEARCH_HOST}/` }];
  const mouse = { x: 640, y: 360 };
  let clockMs = 0;

  const isSo = (score: number): boolean => score + 0.6 * random.normal() > 0.4;
  const log = (usualPauseMs: number, type: string, details: Row = {}): void => {
    clockMs += around(random, usualPauseMs);
    if (clockMs < endMs) events.push({ time: clockMs, type, ...details });
  };
  const moveMouse = (): void => {
    const stepPx = 60 * Math.exp(0.4 * manner.restlessness);
    for (let moves = around(random, 6); moves > 0; moves--) {
      mouse.x = clamp(Math.round(mouse.x + stepPx * random.normal()), 0, 1279);
      mouse.y = clamp(Math.round(mouse.y + stepPx * random.normal()), 0, 719);
      log(200, 'mousemove', mouse);
    }
  };
  const type = (query: string): void => {
    const keyMs = 400 * Math.exp(0.25 * manner.wordiness);
    for (let left = query.length; left > 0; left--) {
      log(keyMs, 'key', { key: 'character' });
      if (random.next() > 0.12 * Math.exp(0.8 * manner.struggle)) continue;
      log(keyMs, 'key', { key: 'backspace' });
      log(keyMs, 'key', { key: 'character' });
    }
    log(keyMs, 'key', { key: 'enter' });
  };
  const visitResult = (): void => {
    moveMouse();
    log(600, 'click', mouse);
    const site = isSo(manner.restlessness) ? 'games.example.net/play' : `facts.example.com/${task.task}`;
    log(500, 'pageview', { url: `https://${site}/${1 + random.int(6)}` });
    for (let scrolls = around(random, 3 * Math.exp(0.6 * manner.pictures)); scrolls > 0; scrolls--) log(700, 'scroll');
    moveMouse();
    log(6000 * Math.exp(-0.7 * manner.struggle), 'back');
  };

  while (clockMs < endMs) {
    const query = oneOf(random, isSo(manner.wordiness) ? task.questions : task.keywords);
    const results = { url: `https://${SEARCH_HOST}/search?q=${encodeURIComponent(query)}` };
    moveMouse();
    log(1500, 'click', mouse);
    type(query);
    log(500, 'pageview', results);
    for (let visits = 1 + random.int(3); visits > 0; visits--) {
      log(2500, 'hover', mouse);
      visitResult();
      log(300, 'pageview', results);
    }
  }
  return [...events, { time: endMs, type: 'end' }];
}
