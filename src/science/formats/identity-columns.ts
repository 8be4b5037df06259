import * as words from './identity-words.js';

const { anyOf } = words;

/** What a column says of someone. All but `details` and `neverKept` are about the participant. */
export type IdentityPart =
  'name' | 'firstName' | 'middleName' | 'lastName' | 'contact' | 'dateOfBirth' | 'details' | 'neverKept';

const ANY_NAME = anyOf(words.NAME, words.FIRST_NAME, words.MIDDLE_NAME, words.LAST_NAME);
const ANY_IDENTITY = anyOf(ANY_NAME, words.CONTACT, words.BIRTH, words.OTHER_DETAIL, words.NEVER_KEPT);
const ANYONE = anyOf(words.PARTICIPANT, words.OTHER_PERSON, words.OTHERS);

/** A whole header that says `what` of `whom`, as in "Parent's e-mail" and "Name of child". */
function phrase(what: string, whom: string, times = '{1,3}'): RegExp {
  const after = anyOf(words.AFTER, `${words.OF}?${whom}`);
  return new RegExp(`^${anyOf(words.BEFORE, whom)}{0,5}(?:${what}${after}{0,4})${times}$`);
}

/** The first that fits counts. */
const PARTS: [IdentityPart, RegExp][] = [
  ['neverKept', phrase(`${words.NEVER_KEPT}${words.OTHER_DETAIL}?`, ANYONE)],
  [
    'details',
    new RegExp(`^${words.BEFORE}{0,2}${words.OTHER_PERSON}${anyOf(words.OTHER_PERSON, 'and or legal')}{0,3}$`),
  ],
  // Turkish says whose name it is within the word.
  ['details', phrase(`(?:veli|velinin|anne|baba|ogretmen)adi${words.LAST_NAME}?`, ANYONE)],
  ['firstName', phrase(words.FIRST_NAME, words.PARTICIPANT, '')],
  ['middleName', phrase(words.MIDDLE_NAME, words.PARTICIPANT, '')],
  ['lastName', phrase(words.LAST_NAME, words.PARTICIPANT, '')],
  ['name', phrase(ANY_NAME, words.PARTICIPANT)],
  ['dateOfBirth', phrase(words.BIRTH, words.PARTICIPANT)],
  ['contact', phrase(words.CONTACT, words.PARTICIPANT)],
  ['details', phrase(ANY_IDENTITY, ANYONE)],
];
/** Turkish and Chinese for a first name, but only alone: `ad_2` and `ad_name` are about adverts. */
const SHORT_FIRST_NAME = /^\s*(?:ad[ıi]?|名)\s*$/i;
const PUPIL = new RegExp(`^${words.PUPIL}$`);

const EMAIL_ADDRESS = /[\p{L}\d_]@(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2}/u;
/** Eight to fifteen digits. A lone point after the plus sign makes it a decimal number. */
const INTERNATIONAL_PHONE = /^'?\(?(?:\+(?!\d+\.\d+$) ?|00(?=\d{1,3}[ )-]))[1-9](?:[\s()./-]{0,3}\d){7,14}$/;

function lettersOf(header: string): string {
  return header.normalize('NFD').toLowerCase().replaceAll('ß', 'ss').replaceAll('ı', 'i').replace(/\P{L}/gu, '');
}

export function identityPartOf(header: string): IdentityPart | undefined {
  if (SHORT_FIRST_NAME.test(header)) return 'firstName';
  const letters = lettersOf(header);
  return PARTS.find(([, pattern]) => pattern.test(letters))?.[0];
}

/**
 * Whether a header names something that identifies a person. The whole header must do so: `parent_email` does, while
 * `email_hours` and `school_name` do not.
 */
export function looksLikeIdentity(name: string): boolean {
  return identityPartOf(name) !== undefined;
}

/** A header such as `Student` may be over names, or over yes and no. */
export function isWordForPupil(header: string): boolean {
  return PUPIL.test(lettersOf(header));
}

/** Whether the text has an e-mail address in it, or is an international phone number. */
export function holdsContact(text: string): boolean {
  return EMAIL_ADDRESS.test(text) || INTERNATIONAL_PHONE.test(text.trim());
}
