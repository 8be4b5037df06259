export const formatScore = (value: number | null, digits = 2): string =>
  value === null
    ? '–'
    : value
        .toFixed(digits)
        .replace(/^-(?=[0.]+$)/, '')
        .replace('-', '−');

export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;

export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
