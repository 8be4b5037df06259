import { crc32 } from 'node:zlib';
import { MAX_MESSAGE_CHARACTERS } from '../limits.js';
import { withoutCrc } from '../stimulus-name.js';

const LEFT_OUT = '…';
const MAX_READ_CHARACTERS = 4_000;
const ADDRESS = /^(?!file:)[a-z][a-z\d+.-]+:\/\//i;
const CREDENTIALS = /(:\/\/)[^/\s]*@/g;
/** A place on a disk. `/products/3` and `example.org/home/news` are not. */
const ROOTED_PATH = /^(?:file:|[a-z]:\/|\/\/|~|[./]*(?:users|documents and settings)\/|(?:\/|[./]*home\/).*\.\w+$)/i;
/** From a path's root to the end of the message, since a folder's name may hold spaces. */
const PATH =
  /(?<![^\s"'=(,;:])(?:file:|[a-z]:[\\/]|\\|~?\/(?![/ ])|\.\.?[\\/]|(?:[^\s\\/:]+[\\/])?(?:users|home)[\\/]).*/i;
/** A path that ends in a user's own folder. */
const HOME_FOLDER = /([\\/](?:users|home)[\\/])[^\\/]+[\\/]?$/i;
const ADDRESS_TAIL = /(:\/\/[^\s?#]*)[?#]\S*/g;
const EMAIL = /(?<!\S)[^\s@]+@[^\s@]+/g;

const WORD = /\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu;
const ABOUT_A_PERSON =
  /^(?:(?:first|last|sur|full|user|nick|session)?name|naam|nome?|nombre|(?:vor|nach)name|initials|subj(?:ect)?(?:id)?|participant(?:id)?|patient|child|user|operator|experimenter|e?mail|phone|address|dob|birth(?:day|date)?|born|password|edf|datafile)$/;
const ABOUT_TYPING =
  /^(?:key(?:s|press(?:ed)?|down|up|stroke|board|code|name)?|pressed|char(?:acter)?|typed|typing|input|entered|text|resp(?:onse)?|answer|comment)$/;
/** The name of one of these is not a person's. */
const THING = /^(?:image|img|picture|pic|stim|stimulus|trial|task|block|condition|page|video|item)$/;
/** All that follows the word in a message such as `RESPONSE_SCREEN_ON`. */
const ONLY_A_MOMENT = /^(?:[\s_-]?(?:on|off|onset|offset|start|end|screen|display|press(?:ed)?))*$/i;

/** A trial's or a stimulus's name as it is stored: short enough, and without a user's folders or credentials. */
export function toStoredName(text: string, maxCharacters: number, isStored = false): string {
  let name = toPlainText(text.slice(0, MAX_READ_CHARACTERS));
  if (isStored && name.length <= maxCharacters) return name;
  name = withoutCrc(name);
  if (ADDRESS.test(name)) name = name.replace(CREDENTIALS, '$1');
  else if (/[\\/]/.test(name)) name = withoutFolders(name.replaceAll('\\', '/'));
  if (name.length <= maxCharacters) return name;
  const checksum = crc32(name).toString(16).padStart(8, '0');
  return `${toPlainText(name.slice(0, maxCharacters - checksum.length - 1))}${LEFT_OUT}${checksum}`;
}

/** A page on the user's own disk keeps only its file's name. */
export function toStoredAddress(url: string): string {
  return toStoredName(url, MAX_READ_CHARACTERS);
}

/** A message as it is stored. It ends at the first word that announces a person's details or something typed. */
export function toStoredMessage(message: string): string {
  const text = toPlainText(message.slice(0, MAX_MESSAGE_CHARACTERS))
    .replace(CREDENTIALS, '$1')
    .replace(ADDRESS_TAIL, '$1')
    .replace(EMAIL, LEFT_OUT)
    .replace(PATH, fileNameOf)
    .replace(/(?<!\S)\S+\.edf\b/gi, LEFT_OUT);
  let previous = '';
  for (const { 0: spelling, index } of text.matchAll(WORD)) {
    const word = spelling.toLowerCase();
    const isTyping = ABOUT_TYPING.test(word);
    const isPersonal = ABOUT_A_PERSON.test(word) && !(word === 'name' && THING.test(previous));
    previous = word;
    if (!isTyping && !isPersonal) continue;
    const [before, after] = [text.slice(0, index), text.slice(index + spelling.length)];
    // As in `a pressed`.
    const opening = isTyping ? before.replace(/(?<!\S)['"]?\S['"]?(?= )/gu, LEFT_OUT) : before;
    return opening + spelling + (ONLY_A_MOMENT.test(after) ? after : ` ${LEFT_OUT}`);
  }
  return text.trim();
}

/** A path within the experiment keeps its folders, since `faces/1.png` is not `houses/1.png`. */
function withoutFolders(path: string): string {
  if (!ROOTED_PATH.test(path)) return path.replace(/^(?:\.\.?\/)+/, '');
  return fileNameOf(path);
}

function fileNameOf(path: string): string {
  return path.replace(HOME_FOLDER, `$1${LEFT_OUT}`).split(/[\\/]/).findLast(Boolean) ?? path;
}

export function toPlainText(text: string): string {
  return text
    .replace(/\p{Cs}/gu, '')
    .replace(/[\p{Cc}\u00A0\u202F]/gu, ' ')
    .normalize('NFC')
    .trim();
}
