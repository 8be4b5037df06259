import type { BidsDataset } from './dataset.js';
import { type DatasetFile, jsonFile, tsvFile } from './files.js';

const OWN_COLUMNS = ['participant_id', 'code'];

export function participantsFiles(
  participants: BidsDataset['participants'],
  labelOf: (code: string) => string,
): DatasetFile[] {
  const attributeNames = [...new Set(participants.flatMap(({ attributes }) => Object.keys(attributes)))];
  const taken = new Set([...OWN_COLUMNS, ...attributeNames]);
  const headers = attributeNames.map((name) => {
    let header = name;
    if (OWN_COLUMNS.includes(name)) while (taken.has(header)) header = `attribute_${header}`;
    return header;
  });
  const rows = participants.map(({ code, attributes }) => [
    `sub-${labelOf(code)}`,
    code,
    ...attributeNames.map((name) => (Object.hasOwn(attributes, name) ? attributes[name] : null)),
  ]);
  const notes = headers.map((header, index): [string, object] => [
    header,
    { Description: `The participant's attribute "${attributeNames[index]}".` },
  ]);
  return [
    tsvFile('participants.tsv', [...OWN_COLUMNS, ...headers], rows),
    jsonFile('participants.json', {
      code: { Description: "The participant's code in the study, from which the label was made." },
      ...Object.fromEntries(notes),
    }),
  ];
}
