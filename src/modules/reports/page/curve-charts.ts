import { formatScore } from '../../../platform/format.js';
import { Findings } from '../../runs/findings.dto.js';
import { Html, html } from './html.js';

const SIDE_PX = 240;
const LEFT_PX = 48;
const TOP_PX = 10;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** Okabe and Ito's, which stay apart for colour-blind readers, less the yellow. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];

interface Line {
  across: number[];
  up: number[];
}

export function curveCharts({ roc, calibration }: Findings, isBalanced: boolean): Html {
  const rocLines = roc.map((curve) => ({ across: curve.falsePositiveRates, up: curve.truePositiveRates }));
  const calibrationLines = calibration.map((curve) => ({ across: curve.predicted, up: curve.observed }));
  const key = roc.slice(0, COLOURS.length).map(
    (curve, i) =>
      html`<li>
        <svg width="18" height="10" aria-hidden="true">
          <path d="M0 5H18" stroke="${COLOURS[i]}" stroke-width="3" />
        </svg>
        “${curve.class}” <span class="quiet">AUC ${formatScore(curve.auc)}</span>
      </li>`,
  );
  return html`<div class="charts">
      ${chart('ROC curve', 'False positive rate', 'True positive rate', rocLines, false)}
      ${chart('Calibration', 'Predicted probability', 'Observed share', calibrationLines, true)}
      <ul class="key">
        ${key}
      </ul>
    </div>
    <p class="note">
      The dashed line is a guess in the ROC curve, and a perfect model in calibration.
      ${isBalanced && 'There, balancing the classes puts a rare one below it, and a common one above.'}
      ${roc.length > COLOURS.length && 'The curves of the other classes are in results.json.'}
    </p>`;
}

/** Both axes run from 0 to 1. */
function chart(title: string, acrossTitle: string, upTitle: string, lines: Line[], hasDots: boolean): Html {
  const x = (share: number): string => (LEFT_PX + SIDE_PX * share).toFixed(1);
  const y = (share: number): string => (TOP_PX + SIDE_PX * (1 - share)).toFixed(1);
  const grid = TICKS.map(
    (tick) =>
      html`<path d="M${x(tick)} ${y(0)}V${y(1)}M${x(0)} ${y(tick)}H${x(1)}" stroke="#e3e6ea" />
        <text x="${x(tick)}" y="${y(0)}" dy="15">${tick}</text>
        <text x="${x(0)}" y="${y(tick)}" dx="-5" dy="4" text-anchor="end">${tick}</text>`,
  );
  const drawn = lines
    .slice(0, COLOURS.length)
    .map(
      ({ across, up }, i) =>
        html`<polyline
            points="${across.map((share, at) => `${x(share)},${y(up[at])}`).join(' ')}"
            fill="none"
            stroke="${COLOURS[i]}"
            stroke-width="2"
            stroke-linejoin="round"
          />
          ${hasDots && across.map((share, at) => html`<circle cx="${x(share)}" cy="${y(up[at])}" r="3" fill="${COLOURS[i]}" />`)}`,
    );
  return html`<figure>
    <figcaption>${title}</figcaption>
    <svg
      width="${LEFT_PX + SIDE_PX + 12}"
      height="${TOP_PX + SIDE_PX + 38}"
      role="img"
      aria-label="${title}"
      font-size="11"
      fill="#59626d"
      text-anchor="middle"
    >
      ${grid}
      <path d="M${x(0)} ${y(0)}L${x(1)} ${y(1)}" stroke="#59626d" stroke-dasharray="3 3" />
      ${drawn}
      <text x="${x(0.5)}" y="${y(0)}" dy="33">${acrossTitle}</text>
      <text transform="translate(11 ${y(0.5)}) rotate(-90)">${upTitle}</text>
    </svg>
  </figure>`;
}
