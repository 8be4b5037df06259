// The package ships no types. These cover the parts in use.

declare module 'jstat' {
  const jStat: {
    gammaln(x: number): number;
    betaln(a: number, b: number): number;
    combinationln(n: number, k: number): number;
    normal: { inv(share: number, mean: number, sd: number): number };
    studentt: { inv(share: number, df: number): number; pdf(t: number, df: number): number };
  };
  export default jStat;
}
