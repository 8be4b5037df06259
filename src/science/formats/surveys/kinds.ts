/** What a survey file holds: people's answers, or the questions themselves. */
export const SURVEY_KINDS = ['responses', 'questionnaire'] as const;
export type SurveyKind = (typeof SURVEY_KINDS)[number];
