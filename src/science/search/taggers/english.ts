import type { PartsOfSpeech } from '../browsing.js';
import { countParts, type Tagger } from './tagger.js';

const PARTS: Record<string, keyof PartsOfSpeech> = {
  VERB: 'verbs',
  AUX: 'verbs',
  NOUN: 'nouns',
  PROPN: 'nouns',
  ADJ: 'adjectives',
};

const TELLING_ENDING = /(ing|ed|ly|able|like|ous|ful|less)$/;

interface CoreModel {
  features: { lexeme: { hash: Record<string, number> } };
}

export async function loadEnglishTagger(): Promise<Tagger> {
  const [{ default: wink }, { default: model }] = await Promise.all([
    import('wink-nlp'),
    import('wink-eng-lite-web-model'),
  ]);
  const core = (model.core as () => CoreModel)();
  const nlp = wink({ ...model, core: () => core }, ['pos']);
  // wink keeps each new word for ever, and what it has kept affects how it reads later ones. So it is shown only words
  // that it knows, and a few stand-ins with the endings from which it guesses.
  const knownOrStandIn = (word: string): string =>
    Object.hasOwn(core.features.lexeme.hash, word) ? word : `zq${TELLING_ENDING.exec(word)?.[0] ?? ''}`;
  return {
    name: 'wink-nlp',
    tag(words) {
      const tokens = nlp.readDoc(words.map(knownOrStandIn).join(' ')).tokens();
      // eslint-disable-next-line @typescript-eslint/unbound-method -- wink recognises its helpers by identity
      return countParts(tokens.out(nlp.its.pos), (tag) => PARTS[tag]);
    },
  };
}
