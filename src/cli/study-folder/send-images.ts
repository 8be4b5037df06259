import { openAsBlob } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Stimulus } from '../../modules/stimuli/stimuli.dto.js';
import { Findings } from '../../science/formats/findings.js';
import { readTable } from '../../science/formats/read-table.js';
import { ApiClient } from '../api-client.js';
import { about } from '../describe-failure.js';
import { sha256Of, sourceOf } from '../local-file.js';
import { Progress } from '../progress.js';
import type { LocalFile } from './send-tables.js';

/** Uploads the images that a table of stimuli names, by paths from its own folder, where the server has not got them. */
export async function sendImages(
  api: ApiClient,
  studyPath: string,
  tables: LocalFile[],
  progress: Progress,
): Promise<void> {
  const stimuli = new Map(
    (await api.all<Stimulus>(`${studyPath}/stimuli`)).map((stimulus) => [stimulus.name, stimulus]),
  );
  for (const { name, path, mapping } of tables) {
    for await (const rows of readTable(sourceOf(path), { ...mapping, holds: 'stimuli' }, new Findings())) {
      for (const { stimulus, image, line } of rows) {
        if (image === null) continue;
        const { id, imageSha256 } = stimuli.get(stimulus) as Stimulus;
        await about(`${name}, line ${line}`, async () => {
          const file = resolve(dirname(path), image.replaceAll('\\', '/'));
          if ((await sha256Of(file)) === imageSha256) return;
          const body = new FormData();
          body.set('file', await openAsBlob(file), 'image');
          await api.send('PUT', `${studyPath}/stimuli/${id}/image`, body);
          progress.say(`${image}: the image of "${stimulus}"`);
        });
      }
    }
  }
}
