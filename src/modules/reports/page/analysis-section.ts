import { formatCount } from '../../../science/formats/wording.js';
import type { Estimate } from '../../analyses/runs.dto.js';
import type { AnalysisResult } from '../results.dto.js';
import { cautions, methodWords, verdictWords, type Scored } from './analysis-words.js';
import { confusionTable } from './confusion-table.js';
import { formatScore } from './format.js';
import { html, table, type Html } from './html.js';

export function analysisSection(name: string, result: AnalysisResult): Html {
  if (!('auc' in result)) {
    const { title, text } = result.problem
      ? { title: 'No scores', text: result.problem.detail }
      : { title: 'Still running', text: 'It has no scores yet.' };
    return html`<section>
      <h3>${name}</h3>
      <p class="verdict"><strong>${title}.</strong> ${text}</p>
    </section>`;
  }
  const { title, text } = verdictWords(result);
  const names = result.perClass.map((scores) => scores.name);
  const countOf = (row: number, column: number): number => result.confusion[row][column];
  return html`<section>
    <h3>${name}</h3>
    <p class="verdict ${result.verdict}"><strong>${title}.</strong> ${text}</p>
    ${cautions(result).map((caution) => html`<p class="caution">${caution}</p>`)}
    <p>${methodWords(result)}</p>
    <div class="scores">${scoresTable(result)}</div>
    <div class="beside">
      ${confusionTable({ rowsTitle: 'True', columnsTitle: 'Predicted', names, countOf })} ${classesTable(result)}
    </div>
  </section>`;
}

function scoresTable({
  auc,
  balancedAccuracy,
  accuracy,
  brier,
  majorityAccuracy,
  taskOnlyAuc,
  perClass,
}: Scored): Html {
  const row = (name: string, { value, low, high }: Estimate, baseline: number | null, words: string): Html =>
    html`<tr>
      <th scope="row">${name}</th>
      <td><strong>${formatScore(value)}</strong></td>
      <td>${formatScore(low)} to ${formatScore(high)}</td>
      <td>${baseline !== null && intervalBar({ value, low, high }, baseline)}</td>
      <td>${baseline !== null && formatScore(baseline)} ${words}</td>
    </tr>`;
  // Holding people out can push the task's score far below chance, which means no more than that it tells nothing.
  const byTask =
    taskOnlyAuc === null ? '' : `; task alone ${taskOnlyAuc >= 0.5 ? formatScore(taskOnlyAuc) : 'no better'}`;
  return table(
    ['Score', 'Value', '95% interval', 'From 0 to 1', 'Compare with'],
    [
      row('AUC', auc, 0.5, `by chance${byTask}`),
      row('Balanced accuracy', balancedAccuracy, 1 / perClass.length, 'by chance'),
      row('Accuracy', accuracy, majorityAccuracy, 'for the largest class'),
      row('Brier score', brier, null, 'lower is better'),
    ],
  );
}

function intervalBar({ value, low, high }: Estimate, baseline: number): Html {
  const x = (share: number): string => (5 + 150 * share).toFixed(1);
  return html`<svg width="160" height="16" aria-hidden="true">
    <path d="M${x(0)} 8H${x(1)}" stroke="#d5d9de" stroke-width="2" />
    <path d="M${x(baseline)} 1V15" stroke="#59626d" stroke-dasharray="2 2" />
    <path d="M${x(low)} 8H${x(high)}" stroke="#8db6d8" stroke-width="6" />
    <circle cx="${x(value)}" cy="8" r="4" fill="#175a90" />
  </svg>`;
}

function classesTable({ perClass }: Scored): Html {
  const rows = perClass.map(
    ({ name, rows, precision, recall, f1 }) =>
      html`<tr>
        <th scope="row">${name}</th>
        <td>${formatCount(rows)}</td>
        ${[precision, recall, f1].map((score) => html`<td>${formatScore(score)}</td>`)}
      </tr>`,
  );
  return table(['Class', 'Rows', 'Precision', 'Recall', 'F1'], rows);
}
