import { formatP, formatScore } from '../../../platform/format.js';
import { Estimates, LearnerTest, Outcome } from '../../runs/outcome.dto.js';
import { folded, html, Html, table, tableRow } from './html.js';
import { estimateCells } from './score-tables.js';

export function comparisonTables({ comparison: { baseline, learners, tests }, folds }: Outcome): Html {
  const hasChoice = learners.length > 1;
  const row = (name: string, scores: Estimates, more: string[]): Html =>
    html`<tr>
      <th scope="row">${name}</th>
      ${estimateCells(scores.auc, 0.5)}
      ${[formatScore(scores.balancedAccuracy.value), formatScore(scores.accuracy.value), ...more].map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  const rows = learners.map((learner, i) =>
    row(learner.name, learner, [pOf(tests[i]), ...(hasChoice ? [`${learner.timesChosen} of ${folds}`] : [])]),
  );
  const headers = ['Learner', 'AUC', '95% interval', 'From 0 to 1', 'Balanced', 'Accuracy', 'p'];
  const pairs = tests
    .slice(learners.length)
    .map((test) =>
      tableRow(`${test.learner} less ${test.against}`, [
        formatScore(test.meanDifference, 3),
        formatScore(test.t),
        pOf(test),
      ]),
    );
  return html`<div class="scores">
      ${table([...headers, ...(hasChoice ? ['Chosen'] : [])], [...rows, row('Largest class', baseline, hasChoice ? ['', ''] : [''])])}
    </div>
    <p class="note">
      Each p is that of the corrected resampled t-test of the folds' AUCs against the baseline's.
      ${hasChoice && 'They are Holm-adjusted. The best row is flattered by being the best: the scores above, which include the choosing, are the ones to report.'}
    </p>
    ${hasChoice && folded('Learners against each other', table(['Difference', 'Mean AUC', 't', 'p (Holm)'], pairs))}`;
}

function pOf({ holmP }: LearnerTest): string {
  return holmP === null ? 'no spread' : formatP(holmP);
}
