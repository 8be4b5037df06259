import { describe, expect, it } from '@jest/globals';
import { FEATURE_SETS } from '../feature-sets.js';
import { codebookOf, featureColumn } from './codebook.js';
import { toCsv } from './csv.js';
import { column, textOf } from './spec-support.js';

const FEATURES = Object.entries(FEATURE_SETS).flatMap(([set, { features }]) =>
  features.map((feature) => `${set}.${feature}`),
);

const RATES = { 'search.mouseMovesPerS': '1/s', 'search.typingPerMin': '1/min', 'search.moveSpeedMeanPxPerS': 'px/s' };

describe('the codebook', () => {
  it.each(FEATURES)('defines %s, in the unit that its name carries', (name) => {
    expect(featureColumn(name).unit).toBe(RATES[name] ?? /(Ms|Px|Deg|S)$/.exec(name)?.[1].toLowerCase());
  });

  it('fails for a feature that it does not define', () => {
    expect(() => featureColumn('gaze.unheardOf')).toThrow('gaze.unheardOf');
  });

  it('has a row for each column of each table', async () => {
    const codebook = codebookOf([
      { name: 'one', columns: [column('x', 'number', { unit: 'px' })] },
      { name: 'two', columns: [column('kind', 'text', { values: ['a', 'b'] })] },
    ]);
    expect(await textOf(toCsv(codebook))).toBe(
      'table,column,type,unit,description,values\none,x,number,px,About x.,\ntwo,kind,text,,About kind.,"[""a"",""b""]"\n',
    );
  });
});
