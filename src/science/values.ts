/** An attribute, a label or a feature. Text is a category, and what is undefined is null, never 0 or NaN. */
export type Value = number | string | null;

export type Values = Record<string, Value>;
