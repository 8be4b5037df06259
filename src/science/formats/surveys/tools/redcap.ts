import { cellText } from '../../cells/cell.js';
import { slug } from '../slug.js';
import { described, type Description, isAboutRecordings, type Tool } from './tool.js';

/** As the export of raw data spells them, without `redcap_`, and as the export of labels does. */
const OWN = /^(?:redcap_)?(event_name|repeat_instrument|repeat_instance|data_access_group|survey_identifier)$/;
const CHECKBOX = /^(?=\w+$)(.+?)___(.+)$/;
const CHOICE = ' (choice=';

const isStatus = (title: string): boolean => /_complete$|^complete\?$/i.test(title);

export const redcap: Tool = {
  name: 'redcap',

  recognises([titles]) {
    const names = titles.map(slug);
    if (names.length < 2) return false;
    if (titles.some((title) => /^redcap_/i.test(title) && OWN.test(slug(title)))) return true;
    if (names.includes('participant') || (names[0] !== 'record_id' && isAboutRecordings(names))) return false;
    // A full export ends with the status of its last form.
    const hasStatus = names.includes('record_id') ? titles.some(isStatus) : isStatus(titles[titles.length - 1]);
    return hasStatus || titles.some((title) => CHECKBOX.test(title) || title.includes(CHOICE));
  },

  layOut([titles], itemNames) {
    const names = titles.map(slug);
    const known = new Set(names);
    const recordId = Math.max(0, names.indexOf('record_id'));
    const columns = titles.map((title, index): Description => {
      const name = names[index];
      const own = OWN.exec(name)?.[1];
      // A report may leave the record id out.
      if (index === recordId && !own && !itemNames.has(name) && !CHECKBOX.test(title))
        return described('record-id', title);
      if (itemNames.has(name) && !CHECKBOX.test(title)) return described('answer', title);
      if (own) return described(own === 'survey_identifier' ? 'private' : 'bookkeeping', title);
      const isTimestamp =
        name.endsWith('_timestamp') &&
        (name === 'survey_timestamp' || known.has(name.replace(/timestamp$/, 'complete')));
      return isTimestamp || isStatus(title) ? described('bookkeeping', title) : describeField(title);
    });

    // A form's fields are followed by its status.
    let status = titles.length;
    for (let index = titles.length - 1; index >= 0; index--) {
      if (columns[index].role === 'answer') columns[index].formStatus = status;
      else if (isStatus(titles[index])) status = index;
    }

    const [event, form, instance] = ['event_name', 'repeat_instrument', 'repeat_instance'].map((wanted) =>
      names.findIndex((name, index) => OWN.exec(name)?.[1] === wanted && columns[index].role !== 'answer'),
    );
    return {
      headerRows: 1,
      columns,
      waveOf({ cells }) {
        const read = (index: number): string => slug(cellText(cells[index] ?? '')).replace(/^na$/, '');
        return {
          event: read(event).replace(/_arm_\d+(?:_.*|[a-z])?$/, ''),
          repeat: [read(form), read(instance)].filter(Boolean).join('_'),
        };
      },
    };
  },
};

function describeField(title: string): Description {
  const column = described('answer', title);
  const at = title.endsWith(')') ? title.lastIndexOf(CHOICE) : -1;
  const [question, option] =
    at > 0 ? [title.slice(0, at), title.slice(at + CHOICE.length, -1)] : (CHECKBOX.exec(title)?.slice(1) ?? []);
  if (!option) return column;
  // A minus sign in a code is exported as a fourth underscore.
  const code = option.replace(/^_(?=\d+$)/, '-');
  return { ...column, part: { question: { code: question, text: question }, code, text: code, kind: 'option' } };
}
