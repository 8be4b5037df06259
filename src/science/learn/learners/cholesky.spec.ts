import { expect, it } from '@jest/globals';
import { Matrix } from 'ml-matrix';
import { createRandom } from '../../stats/random.js';
import { Cholesky } from './cholesky.js';

it.each([1, 2, 3, 6, 9])('solves a system of %i equations, for two vectors at once', (size) => {
  const { normal } = createRandom(size);
  const rows = Matrix.rand(size + 3, size, { random: normal });
  const matrix = rows.transpose().mmul(rows);
  const unknowns = Matrix.rand(2, size, { random: normal });
  const vectors = Float64Array.from(unknowns.mmul(matrix).to1DArray());
  const factor = new Cholesky(Float64Array.from(matrix.to1DArray()), size);
  factor.solve(vectors);
  factor.solveTransposed(vectors);
  expect([...vectors]).toEqual(unknowns.to1DArray().map((value) => expect.closeTo(value, 9)));
});
