type Test = (words: string[]) => boolean;

/** Children, and keyboards from abroad, leave accents out. */
const unaccented = (word: string): string => word.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ı', 'i');

/** A word counts by what comes before its apostrophe, as in "what's" and "dov'è". */
function anyOf(...lines: string[]): Test {
  const listed = new Set(lines.flatMap((line) => unaccented(line).split(' ')));
  return (words) => words.some((word) => listed.has(unaccented(word).split(/['’]/)[0]));
}

/** The particle that makes a yes-or-no question is written apart, and takes personal endings. */
const TURKISH_PARTICLE = /^m[ıiuü](y[ıiuü][mz]|s[ıiuü]n([ıiuü]z)?|d[ıiuü]r|yd[ıiuü][mnk]?|ym[ıiuü][şs])?$/;

const hasTurkishWord = anyOf(
  'ne neyi neye neyin neyle nedir neydi neler neleri nelerdir neden nedendir niçin niye nasıl nasıldır',
  'nere nerede nerde nereye nereden nerden neresi nereli nerededir neresidir nerelerde',
  'kim kimi kime kimin kimde kimden kimle kiminle kimdir kimler kimlerdir',
  'hangi hangisi hangisidir hangileri hangileridir kaç kaça kaçta kaçtır kaçıncı',
);

/**
 * The segmenter cuts Chinese by a dictionary: it joins 多少钱 ("how much money"), and splits 哪吒 (a name). So these are
 * sought in the words joined by spaces. Those that also arise by chance, as 多少 does in 很多 少年, must start a word.
 */
const CHINESE = [
  /[什甚] ?[么麼]|[怎谁誰啥]|哪(?! ?[怕吒])|[吗嗎](?! ?啡)|有 ?[没沒] ?有|是 ?不 ?是|能 ?不 ?能/,
  /(^| )(如何|[为為]何|何[时時处處地为為种種]|多少|多久|是否|能否|[几幾](?! ?[乎何]))/,
];

/** By language. Only the form counts, so the relative "who" does too. */
export const QUESTION_WORD_TESTS: Partial<Record<string, Test>> = {
  en: anyOf('who whom whose what which when where why how whos whats wheres hows'),
  nl: anyOf(
    'wie wiens wat welk welke wanneer waar waarom hoe hoezo hoeveel hoeveelste hoelang hoelaat hoever',
    'waaraan waarbij waardoor waarheen waarin waarmee waarnaar waarop waarover waartoe waaruit waarvan waarvoor',
  ),
  de: anyOf(
    'wer wen wem wessen was wann warum wieso weshalb weswegen wie wieviel wieviele wielange',
    'welche welcher welches welchen welchem',
    'wo woher wohin wobei wodurch wofür womit wonach woran worauf woraus worin worüber worum wovon wovor wozu',
  ),
  it: anyOf(
    'chi che cosa cos come com dove dov quando quand perché qual quale quali',
    'quanto quanta quanti quante quant',
  ),
  tr: (words) => hasTurkishWord(words) || words.slice(1).some((word) => TURKISH_PARTICLE.test(word)),
  zh: (words) => CHINESE.some((pattern) => pattern.test(words.join(' '))),
};
