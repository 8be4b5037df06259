/** Most lists are named by a three-letter code, which `Intl` turns into the language's tag. These are not. */
const LIST_NAMES: Partial<Record<string, string>> = { 'pt-BR': 'porBr', pa: 'panGu', no: 'nob' };

/** Null where the `stopword` package has no list. */
export async function loadStopWords(locale: string): Promise<ReadonlySet<string> | null> {
  const lists: Record<string, unknown> = await import('stopword');
  const name =
    LIST_NAMES[locale] ??
    Object.keys(lists).find((code) => /^[a-z]{3}$/.test(code) && new Intl.Locale(code).language === locale);
  return name ? new Set((lists[name] as string[]).map((word) => word.normalize().toLocaleLowerCase(locale))) : null;
}
