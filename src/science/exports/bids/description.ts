import type { BidsDataset } from './dataset.js';
import { type DatasetFile, jsonFile } from './files.js';

const GUIDE = `Each recording is one participant's attempt at one task, and attempts are runs.

- *_physio.tsv.gz has one eye's samples. Times are milliseconds on the recording's own clock. Positions are pixels as
  they were measured, and the position on the stimulus is that less origin_x and origin_y, which move as a page
  scrolls. Where an eye has fixations and no samples, the file has no rows. Where there are too few samples to have a
  rate, SamplingFrequency is 0. "OnPage" under "Sightline" says that positions were given on the page, not the screen.
- *_physioevents.tsv.gz has that eye's imported fixations, each placed by how far its page was scrolled when it began.
  The messages are in the first eye's file only.
- *_events.tsv has the changes of stimulus, and its sidecar has the screen. What the study does not know of the screen
  is n/a, and must be filled in before the BIDS validator will pass the dataset.

Labels have only letters and digits. The true participant code and task are under "Sightline" in each *_physio.json.
In a cell, \\uXXXX stands for a character that would break the table, or make a spreadsheet run the text as a formula.
`;

export function descriptionFiles({ name, simulated, version }: BidsDataset): DatasetFile[] {
  const warning = simulated ? 'These data are simulated. They come from no real person.\n\n' : '';
  return [
    jsonFile('dataset_description.json', {
      Name: simulated ? `${name} (simulated)` : name,
      BIDSVersion: '1.11.0',
      DatasetType: 'raw',
      GeneratedBy: [{ Name: 'Sightline', Version: version }],
    }),
    { name: 'README', input: `${name}\n\n${warning}Eye tracking, exported by Sightline ${version}.\n${GUIDE}` },
  ];
}
