import { slug } from '../slug.js';
import { described, type Description, type Tool } from './tool.js';

const OWN_EXPORT = ['participant', 'wave', 'version', 'complete'];

/** A column an item. Any table can be read so, but only Sightline's own export is known for one by its header. */
export const plain: Tool = {
  name: 'plain',

  recognises: ([titles]) => OWN_EXPORT.every((name, index) => slug(titles[index] ?? '') === name),

  layOut([titles], itemNames) {
    const isOwnExport = plain.recognises([titles]);
    const columns = titles.map((title, index): Description => {
      const name = slug(title);
      const isBookkeeping = isOwnExport
        ? index === 2 || index === 3
        : /^(?:version|complete|timestamp)$/.test(name) && !itemNames.has(name);
      if (isBookkeeping) return described('bookkeeping', title);
      const column = described('answer', title);
      const [, item, part] = /^([^\s.]+)\.(\S.*)$/s.exec(title) ?? [];
      return part ? { ...column, part: { question: { code: item, text: item }, code: part, text: part } } : column;
    });
    return { headerRows: 1, columns };
  },
};
