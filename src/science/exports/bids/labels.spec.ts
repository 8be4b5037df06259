import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { labeller } from './labels.js';

describe('labeller', () => {
  it('leaves a name that is a label alone, even when another would become it', () => {
    const names = ['P-1', 'p_1', 'P1', 'Zoë', '李', '../x'];
    expect(names.map(labeller(names))).toEqual(['P1x2', 'p1x3', 'P1', 'Zoe', 'x1', 'x']);
  });

  it('gives labels that differ by more than letter case, to names known or not', () => {
    const names = fc.uniqueArray(fc.string({ unit: fc.constantFrom(...'aAxX12-é李'), maxLength: 3 }), {
      size: 'medium',
    });
    const property = fc.property(names, (all) => {
      const labelOf = labeller(all.slice(all.length / 2));
      const labels = all.map(labelOf);
      expect(labels.filter((label) => !/^[A-Za-z0-9]+$/.test(label))).toEqual([]);
      expect(new Set(labels.map((label) => label.toLowerCase())).size).toBe(all.length);
      expect(all.map(labelOf)).toEqual(labels);
    });
    fc.assert(property, { seed: 1 });
  });
});
