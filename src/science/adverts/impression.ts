export const IMPRESSIONS = ['existing', 'fuzzy', 'missing'] as const;

export const IMPRESSION_PARTS = {
  style: ['independent', 'dependent'],
  emotion: ['calm', 'stressed'],
  recall: ['complete', 'partial', 'failed'],
};

export type ImpressionPart = keyof typeof IMPRESSION_PARTS;

const OF_PARTIAL_RECALL: Record<string, (typeof IMPRESSIONS)[number]> = {
  'independent calm': 'fuzzy',
  'independent stressed': 'existing',
  'dependent calm': 'missing',
  'dependent stressed': 'fuzzy',
};

/** The table of Song et al. (2019), mended where it lists one case twice and another never. */
export function impressionOf({ style, emotion, recall }: Record<ImpressionPart, string>): string {
  if (recall === 'partial') return OF_PARTIAL_RECALL[`${style} ${emotion}`];
  return recall === 'complete' ? 'existing' : 'missing';
}
