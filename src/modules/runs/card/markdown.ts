import { ModelCard } from '../model-card.dto.js';

const SECTIONS = {
  data: 'Data',
  features: 'Features',
  procedure: 'Procedure',
  scores: 'Scores',
  verdict: 'Verdict',
  limits: 'Limits',
  methods: 'Methods',
};

/** Each part of a card under its heading. */
export function sectionsOf(card: ModelCard): [heading: string, content: string | string[]][] {
  return Object.entries(SECTIONS).map(([key, heading]) => [heading, card[key as keyof typeof SECTIONS]]);
}

export function toMarkdown(card: ModelCard): string {
  const sections = sectionsOf(card).map(([heading, content]) => {
    const body = Array.isArray(content) ? content.map((line) => `- ${asText(line)}`).join('\n') : asText(content);
    return `## ${heading}\n\n${body}\n`;
  });
  return [`# ${asText(card.title)}\n`, ...sections].join('\n');
}

/** Users' names are always inside a line, where only these can start markup. An underscore within a word cannot. */
function asText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>&~|$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}
