import type { PartsOfSpeech } from '../browsing.js';
import { countParts, type Tagger } from './tagger.js';

const ADJECTIVE_ENDING = /..(ig|lich|isch|bar|sam|haft|los)$/;
const INFLECTION = /e[mnrs]?$/;
const SUPERLATIVE = /e?st$/;
/** Common ones that are irregular, or that the lexicon has only as a surname. */
const MISSING_STEMS = new Set('klein braun kurz hoh teur dunkl best größt höchst längst ältest stärkst'.split(' '));
const KNOWN_ADJECTIVE = 'neu';

export async function loadGermanTagger(): Promise<Tagger> {
  const { default: nlp } = await import('de-compromise');
  const { lexicon } = nlp.model().one;
  const isAdjectiveStem = (stem: string): boolean =>
    MISSING_STEMS.has(stem) || [lexicon[stem]].flat().includes('Adjective');
  // The lexicon has no inflected adjectives and few nouns. It takes an unknown word for a noun only if it has a capital.
  const recognisable = (word: string): string => {
    if (Object.hasOwn(lexicon, word) && !MISSING_STEMS.has(word)) return word;
    const stem = word.replace(INFLECTION, '');
    const isAdjective = ADJECTIVE_ENDING.test(stem) || [stem, stem.replace(SUPERLATIVE, '')].some(isAdjectiveStem);
    return isAdjective ? KNOWN_ADJECTIVE : word.replace(/^./u, (first) => first.toUpperCase());
  };
  return {
    name: 'de-compromise',
    tag(words) {
      // It ignores the capital of a sentence's first word.
      const sentences = nlp(['und', ...words.map(recognisable)].join(' ')).json();
      return countParts(sentences.flatMap(({ terms }) => terms).slice(1), partOf);
    },
  };
}

function partOf({ tags }: { tags: string[] }): keyof PartsOfSpeech | undefined {
  if (tags.includes('Verb')) return 'verbs';
  if (tags.includes('Adjective')) return 'adjectives';
  return tags.includes('Noun') && !tags.includes('Pronoun') ? 'nouns' : undefined;
}
