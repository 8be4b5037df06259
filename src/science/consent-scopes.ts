/** What a consent can cover. */
export const CONSENT_SCOPES = ['gaze', 'events', 'video', 'quotes', 'training'] as const;
