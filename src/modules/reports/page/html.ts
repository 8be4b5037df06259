import escapeHtml from 'escape-html';

/** Markup that is known to be safe. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | null | undefined | Content[];

/** Escapes every value that is not itself `Html`, so that users' text stays text. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.reduce((markup, part, index) => markup + render(values[index - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(render).join('');
  return content === false || content == null ? '' : escapeHtml(String(content));
}

export function table(headers: string[], rows: Html[]): Html {
  return html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${headers.map((header) => html`<th scope="col">${header}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </div>`;
}

export function tableRow(name: string, cells: Content[]): Html {
  return html`<tr>
    <th scope="row">${name}</th>
    ${cells.map((cell) => html`<td>${cell}</td>`)}
  </tr>`;
}

/** Hidden until its title is clicked. */
export function folded(title: Content, content: Content): Html {
  return html`<details class="folded">
    <summary>${title}</summary>
    ${content}
  </details>`;
}
