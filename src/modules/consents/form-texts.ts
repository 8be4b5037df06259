import { isIn, isLocale, IsObject, IsOptional, IsString, length, Length } from 'class-validator';
import { validateInput } from '../../platform/api/validate-input.js';
import { refuseInput } from '../../platform/errors/problem.js';
import { compareText, didYouMean } from '../../science/names.js';
import { SCOPES } from './consents.dto.js';
import type { FormText } from './forms.dto.js';

const MAX_LANGUAGES = 50;
const MAX_SHEET_LENGTH = 100_000;

class GivenText {
  @Length(1, 1000) @IsString() title!: string;
  @Length(1, MAX_SHEET_LENGTH) @IsString() information!: string;
  @Length(1, MAX_SHEET_LENGTH) @IsString() @IsOptional() assent?: string;
  @IsObject() scopes!: Record<string, unknown>;
}

/** Every language must ask for the same, since a signature in any of them means the same. */
export function parseFormTexts(byLanguage: Record<string, unknown>): FormText[] {
  const languages = Object.keys(byLanguage).sort(compareText);
  if (languages.length === 0 || languages.length > MAX_LANGUAGES) {
    refuseInput('texts', `must have from 1 to ${MAX_LANGUAGES} languages.`);
  }
  const texts = languages.map((language) => parseText(language, byLanguage[language]));
  const asked = ({ scopes, assent }: FormText): string =>
    `${scopes.map(({ scope }) => scope).join(', ') || 'no scopes'}, ${assent ? 'with' : 'without'} an assent`;
  const odd = texts.find((text) => asked(text) !== asked(texts[0]));
  if (odd)
    refuseInput(`texts.${odd.language}`, `has ${asked(odd)}, but "${texts[0].language}" has ${asked(texts[0])}.`);
  return texts;
}

function parseText(language: string, given: unknown): FormText {
  const field = `texts.${language}`;
  if (!/^[a-z]{2,3}(-|$)/.test(language) || !isLocale(language)) {
    refuseInput(field, 'must be named by a language tag, such as en or pt-BR.');
  }
  const { scopes, ...text } = validateInput(GivenText, given, field);
  for (const [scope, words] of Object.entries(scopes)) {
    if (!isIn(scope, SCOPES)) {
      refuseInput(`${field}.scopes.${scope}`, `is not one of ${SCOPES.join(', ')}.${didYouMean(scope, SCOPES)}`);
    }
    if (!length(words, 1, MAX_SHEET_LENGTH))
      refuseInput(`${field}.scopes.${scope}`, 'must say in words what it means.');
  }
  const asked = SCOPES.filter((scope) => scope in scopes);
  return { language, ...text, scopes: asked.map((scope) => ({ scope, text: scopes[scope] as string })) };
}

export function textsOf(form: { texts: unknown }): FormText[] {
  return form.texts as FormText[];
}
