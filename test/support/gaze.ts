import sharp from 'sharp';
import { ok } from './api.js';
import { newStudy } from './studies.js';

/** At its middle, a degree is about 42 px. */
export const SCREEN = { width: 1920, height: 1080, widthMm: 530, heightMm: 298, distanceMm: 660 };

export async function studyWithScreen(codes = ['p00']) {
  const study = await newStudy(codes);
  await ok(study.put('', { name: 'A study', screen: SCREEN }));
  return study;
}

/** An EyeLink ASC file of one block at 500 Hz. */
export const asc = (lines, eyes = 'RIGHT') =>
  [
    '** CONVERTED FROM C:\\Users\\PreambleName\\a.edf',
    `START\t0 \t${eyes}\tSAMPLES\tEVENTS`,
    `SAMPLES\tGAZE\t${eyes}\tRATE\t 500.00\tTRACKING\tCR\tFILTER\t2`,
    ...lines.flat(),
    'END\t99999 \tSAMPLES\tEVENTS',
    '',
  ].join('\n');

/** The eye rests at x, y from one time up to, but not at, another. A second position is the other eye's. */
export function ascSamples(fromMs, toMs, ...positions) {
  const cells = positions.flatMap((cell, index) => (index % 2 === 0 ? [cell] : [cell, cell === '.' ? '0.0' : '900.0']));
  return Array.from({ length: (toMs - fromMs) / 2 }, (_, step) => [fromMs + 2 * step, ...cells, '...'].join('\t'));
}

export const ascFixation = (eye, fromMs, toMs, x, y) => [
  `SFIX ${eye}   ${fromMs}`,
  `EFIX ${eye}   ${fromMs}\t${toMs - 2}\t${toMs - fromMs}\t${x}\t${y}\t900`,
];

export const imageOf = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: 'white' } })
    .png()
    .toBuffer();
