import { counted, formatCount } from '../../../science/formats/wording.js';
import type { Agreement, Kappa, PairKappa } from '../../schemes/agreement.dto.js';
import { confusionTable } from './confusion-table.js';
import { formatPercent, formatScore, listed } from './format.js';
import { html, table, type Html } from './html.js';

export function agreementSection(scheme: string, agreement: Agreement): Html {
  const { pairs, tasks, cohenKappa, observed, chance, items, strength } = agreement;
  const summary =
    cohenKappa === null || observed === null || chance === null
      ? agreement.reason
      : `${listed(pairs[0].annotators)} agree on ${formatPercent(observed)} of the ${counted(items, 'item')} that both ` +
        `labelled, where chance would give ${formatPercent(chance)}. Cohen's kappa is ${formatScore(cohenKappa, 3)}: ` +
        `${strength} agreement, in the words of Landis and Koch.`;
  const onePair = pairs.length === 1;
  return html`<section>
    <h3>${scheme}</h3>
    <p>${summary}</p>
    ${
      pairs.length > 0 &&
      kappaTable(
        'Annotators',
        pairs.map((pair) => [listed(pair.annotators), pair]),
      )
    }
    ${onePair && pairConfusion(pairs[0])}
    ${
      onePair &&
      tasks.length > 1 &&
      html`<details>
        <summary>By task</summary>
        ${kappaTable(
          'Task',
          tasks.map((task) => [task.task, task]),
        )}
      </details>`
    }
  </section>`;
}

function kappaTable(title: string, rows: [string, Kappa][]): Html {
  const row = ([name, { items, observed, cohenKappa, low, high, strength }]: [string, Kappa]): Html =>
    html`<tr>
      <th scope="row">${name}</th>
      <td>${formatCount(items)}</td>
      <td>${formatScore(observed, 3)}</td>
      <td>${formatScore(cohenKappa, 3)}</td>
      <td>${cohenKappa === null ? '–' : `${formatScore(low, 3)} to ${formatScore(high, 3)}`}</td>
      <td>${strength ?? '–'}</td>
    </tr>`;
  return table([title, 'Items', 'Observed', 'Kappa', '95% interval', 'Strength'], rows.map(row));
}

function pairConfusion({ annotators, confusion }: PairKappa): Html {
  const names = [...new Set(confusion.flatMap((cell) => [cell.first, cell.second]))].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  const itemsOf = new Map(confusion.map(({ first, second, items }) => [`${first}\0${second}`, items]));
  const countOf = (row: number, column: number): number => itemsOf.get(`${names[row]}\0${names[column]}`) ?? 0;
  return confusionTable({ rowsTitle: annotators[0], columnsTitle: annotators[1], names, countOf });
}
