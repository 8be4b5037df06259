/** What a consent may cover, each apart from the others. */
export const CONSENT_SCOPES = ['gaze', 'events', 'video', 'quotes', 'training'] as const;

export type Scope = (typeof CONSENT_SCOPES)[number];
