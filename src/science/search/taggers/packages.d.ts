// The package ships no types. These cover the parts in use.

declare module 'de-compromise' {
  const nlp: {
    (text: string): { json(): { terms: { tags: string[] }[] }[] };
    model(): { one: { lexicon: Record<string, string | string[] | undefined> } };
  };
  export default nlp;
}
