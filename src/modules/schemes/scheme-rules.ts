import type { Scheme } from '../../generated/prisma/client.js';
import type { Transaction } from '../../platform/database/database.js';
import { notFound, Problem, refuseInput } from '../../platform/errors/problem.js';
import { canonicalName } from '../../science/names.js';
import type { SaveScheme } from './schemes.dto.js';

export async function requireScheme(tx: Transaction, studyId: string, name: string): Promise<Scheme> {
  const scheme = await tx.scheme.findFirst({ where: { studyId, name: canonicalName(name) } });
  return scheme ?? notFound(`scheme "${name}"`);
}

/** Creates or changes a scheme, but never so that a stored label falls outside it. */
export async function saveScheme(tx: Transaction, studyId: string, input: SaveScheme): Promise<Scheme> {
  const { values, ordered } = input;
  const name = canonicalName(input.name);
  if (new Set(values.map((value) => value.toLowerCase())).size < values.length) {
    refuseInput('values', 'two values are the same, or differ only in letter case.');
  }
  const scheme = await tx.scheme.upsert({
    where: { studyId_name: { studyId, name } },
    create: { studyId, name, values, ordered },
    update: { values, ordered },
  });
  const outside =
    values.length > 0 && (await tx.label.findFirst({ where: { schemeId: scheme.id, value: { notIn: values } } }));
  if (outside)
    throw new Problem('conflict', `Labels under "${name}" have the value "${outside.value}", so it must stay.`);
  return scheme;
}

/**
 * Gives a value's one spelling under a scheme, so that `Yes` and `yes` are no disagreement, or nothing for a value
 * outside it. Where the scheme lists no values, the first spelling seen is kept.
 */
export async function valueSpeller(tx: Transaction, scheme: Scheme): Promise<(value: string) => string | undefined> {
  const open = scheme.values.length === 0;
  const known = open
    ? (await tx.label.groupBy({ by: ['value'], where: { schemeId: scheme.id } })).map((group) => group.value)
    : scheme.values;
  const spellings = new Map(known.map((value) => [value.toLowerCase(), value]));
  return (value) => {
    const folded = value.toLowerCase();
    if (open && !spellings.has(folded)) spellings.set(folded, value);
    return spellings.get(folded);
  };
}

/** For one value, which most often has been given before, so that the scheme's labels need not all be read. */
export async function spellValue(tx: Transaction, scheme: Scheme, value: string): Promise<string | undefined> {
  const used = await tx.$queryRaw<
    unknown[]
  >`SELECT 1 FROM "Label" WHERE "schemeId" = ${scheme.id}::uuid AND value = ${value} LIMIT 1`;
  return used.length > 0 ? value : (await valueSpeller(tx, scheme))(value);
}

export function describeValues({ name, values }: Scheme): string {
  return `The values of "${name}" are ${values.slice(0, 20).join(', ')}${values.length > 20 ? ', …' : '.'}`;
}
