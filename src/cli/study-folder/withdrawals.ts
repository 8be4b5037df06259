import type { Participant, Withdrawal } from '../../modules/participants/participants.dto.js';
import type { ApiClient } from '../api-client.js';
import type { Progress } from '../progress.js';

/** Withdraws these codes, and returns those that no participant or roster has had so far. */
export async function sendWithdrawals(api: ApiClient, studyPath: string, codes: string[]): Promise<string[]> {
  const unknown: string[] = [];
  for (const participant of codes) {
    const { known } = await api.send<Withdrawal>('POST', `${studyPath}/withdrawals`, { participant });
    if (!known) unknown.push(participant);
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
  const unknown = await sendWithdrawals(api, studyPath, codes);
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
