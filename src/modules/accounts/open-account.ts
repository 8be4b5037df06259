import { generateKey, hashKey } from '../../platform/auth/api-keys.js';
import type { Transaction } from '../../platform/database/database.js';
import type { CreateAccount, NewAccount } from './accounts.dto.js';

export async function openAccount(tx: Transaction, { name, administrator }: CreateAccount): Promise<NewAccount> {
  const key = generateKey();
  const { id } = await tx.account.create({
    data: { name, administrator, keys: { create: { name: 'first key', hash: hashKey(key) } } },
  });
  return { id, name, administrator, key };
}
