import { InputError } from '../../input-error.js';
import { canonicalName } from '../../names.js';
import type { Condition } from '../../questionnaires/instrument.js';
import { parseCondition } from '../../questionnaires/parse-condition.js';
import type { Part } from '../../questionnaires/parts.js';

const TEST = /\[(\w+)(?:\(([^()]+)\))?\]\s*(<>|!=|[<>]=?|==?)\s*(?:"([^"]*)"|'([^']*)'|(-?\d+(?:\.\d+)?))/;
const TOKEN = new RegExp(`${TEST.source}|and\\b|or\\b|\\S`, 'gi');
const MAX_LOGIC_CHARACTERS = 1_000;

/** REDCap's comparisons of an earlier field with a value, joined by `and` and `or`. Undefined for anything more. */
export function parseBranching(logic: string, earlier: Map<string, Part>): Condition | undefined {
  if (logic.length > MAX_LOGIC_CHARACTERS) return undefined;
  const tokens = [...logic.matchAll(TOKEN)];
  const take = (word: string): boolean => tokens.at(0)?.[0].toLowerCase() === word && Boolean(tokens.shift());
  const list = (word: 'and' | 'or', parse: () => Condition): Condition => {
    const conditions = [parse()];
    while (take(word)) conditions.push(parse());
    return conditions.length === 1 ? conditions[0] : word === 'and' ? { all: conditions } : { any: conditions };
  };
  const expression = (): Condition => list('or', () => list('and', term));
  const term = (): Condition => {
    if (!take('(')) return toCondition(tokens.shift() ?? [], earlier) ?? giveUp();
    const inner = expression();
    return take(')') ? inner : giveUp();
  };
  try {
    const condition = expression();
    return tokens.length === 0 ? parseCondition(condition, 'showIf', earlier) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function giveUp(): never {
  throw new InputError('invalid-input', 'The logic is too complex.');
}

function toCondition(
  [, field = '', box, operator, ...values]: (string | undefined)[],
  earlier: Map<string, Part>,
): Condition | undefined {
  const target = earlier.get(canonicalName(field))?.item;
  if (!target || !operator) return undefined;
  const item = target.name;
  const value = values.find((text) => text !== undefined) ?? '';
  const [isEqual, isUnequal] = [operator.startsWith('='), operator === '<>' || operator === '!='];
  const number = value === '' ? NaN : Number(value);

  if (target.type === 'multiple' || target.type === 'single') {
    const options = target.options?.map((option) => option.value) ?? [];
    const named = options.filter((option) => String(option).toLowerCase() === (box ?? value).toLowerCase());
    if (target.type === 'multiple') {
      if (!box || named.length === 0 || !(isEqual || isUnequal) || (value !== '0' && value !== '1')) return undefined;
      return isEqual === (value === '1') ? { item, is: named } : { item, isNot: named };
    }
    if (value === '' && options.length > 0 && isUnequal) return { item, is: options };
    if (isUnequal) return named.length > 0 ? { item, isNot: named } : undefined;
    const beyond = (option: number): boolean => (operator.startsWith('>') ? option > number : option < number);
    const is = isEqual
      ? named
      : options.filter((option) => beyond(Number(option)) || (operator.endsWith('=') && option === number));
    return is.length > 0 ? { item, is } : undefined;
  }

  if (target.type !== 'number' || !Number.isFinite(number) || isUnequal) return undefined;
  if (isEqual) return { item, atLeast: number, atMost: number };
  if (operator.endsWith('=')) return operator === '>=' ? { item, atLeast: number } : { item, atMost: number };
  // A condition's bounds are inclusive, so only whole numbers can have a strict one.
  if (!target.integer) return undefined;
  return operator === '>' ? { item, atLeast: Math.floor(number) + 1 } : { item, atMost: Math.ceil(number) - 1 };
}
