import type { Participant } from '../../modules/participants/participants.dto.js';
import type { Withdrawal } from '../../modules/withdrawals/withdrawals.dto.js';
import type { ApiClient } from '../api-client.js';
import type { Progress } from '../progress.js';

/** Withdraws and erases these codes, and returns those that no participant or file has had so far. */
export async function sendWithdrawals(
  api: ApiClient,
  studyPath: string,
  codes: string[],
  progress: Progress,
): Promise<string[]> {
  const unknown: string[] = [];
  for (const participant of codes) {
    let withdrawal = await api.send<Withdrawal>('POST', `${studyPath}/withdrawals`, { participant });
    const { id, known, status, receipt } = withdrawal;
    if (!known) unknown.push(participant);
    if (status === 'erased') continue;
    while (withdrawal.status !== 'erased')
      withdrawal = await api.send('POST', `${studyPath}/withdrawals/${id}/confirm`);

    progress.say(
      `Participant "${participant}" is erased from the server. The receipt is at ${studyPath}/withdrawals/${id}.`,
    );
    for (const { fileName, own } of receipt?.sourceFiles ?? [])
      progress.say(`  Still to delete: ${own ? '' : 'their rows in '}${fileName}`);
    for (const { what, by } of receipt?.exports ?? []) progress.say(`  Still to delete: the ${what} exported by ${by}`);
  }
  return unknown;
}

/** A misspelt code would leave in the study someone who asked to go, so a near miss stops the run. */
export async function checkUnknownWithdrawals(
  api: ApiClient,
  studyPath: string,
  codes: string[],
  progress: Progress,
): Promise<void> {
  const unknown = await sendWithdrawals(api, studyPath, codes, progress);
  if (unknown.length === 0) return;
  const participants = await api.all<Participant>(`${studyPath}/participants`);
  for (const code of unknown) {
    const meant = participants.find((participant) => loosely(participant.code) === loosely(code));
    const miss = `consent.withdrawn has "${code}", which no participant has had as their code.`;
    if (meant) throw new Error(`${miss} Did you mean "${meant.code}"?`);
    progress.say(`Warning: ${miss}`);
  }
}

function loosely(code: string): string {
  return code
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?<!\d)0+(?=\d)/g, '');
}
