import type { PartsOfSpeech } from '../browsing.js';
import { countParts, type Tagger } from './tagger.js';

/** The package's index would load dotenv and the drivers of several databases. */
const BRILL_FILES = 'natural/lib/natural/brill_pos_tagger/lib';

/** Tags are such as `V(intrans,ott,3,ev)`. */
const PARTS: Record<string, keyof PartsOfSpeech> = { V: 'verbs', N: 'nouns', Adj: 'adjectives' };
const UNKNOWN_WORD = 'N(soort,ev,neut)';

interface BrillTagger {
  tag(words: string[]): { taggedWords: { tag?: string }[] };
}

type BrillClass = new (...settings: unknown[]) => unknown;

/** Null where `natural`, an optional dependency, is not installed. */
export async function loadDutchTagger(): Promise<Tagger | null> {
  const [Brill, Lexicon, RuleSet] = await Promise.all(['Brill_POS_Tagger', 'Lexicon', 'RuleSet'].map(brillClass));
  if (!Brill || !Lexicon || !RuleSet) return null;
  const brill = new Brill(new Lexicon('DU', UNKNOWN_WORD), new RuleSet('DU')) as BrillTagger;
  return {
    name: 'natural',
    tag: (words) => countParts(brill.tag(words).taggedWords, ({ tag = UNKNOWN_WORD }) => PARTS[tag.split('(')[0]]),
  };
}

async function brillClass(file: string): Promise<BrillClass | null> {
  try {
    return ((await import(`${BRILL_FILES}/${file}.js`)) as { default: BrillClass }).default;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_MODULE_NOT_FOUND') return null;
    throw error;
  }
}
