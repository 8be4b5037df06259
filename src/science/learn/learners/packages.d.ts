// Neither package ships types. These cover the parts in use.

declare module 'ml-logistic-regression' {
  import type { Matrix } from 'ml-matrix';

  export default class LogisticRegression {
    constructor(options: { numSteps: number; learningRate: number });
    /** Classifier k scores the log-odds of *not* being class k. Its weights are one row. */
    classifiers: { weights: Matrix }[];
    train(rows: Matrix, classes: Matrix): void;
    predict(rows: Matrix): number[];
  }
}

declare module 'ml-cart' {
  /** A row goes left when its value is below `splitValue`. A leaf has no children, and its split means nothing. */
  export interface TreeNode {
    splitColumn: number;
    splitValue: number;
    left?: TreeNode;
    right?: TreeNode;
  }

  export class DecisionTreeClassifier {
    constructor(options: { maxDepth: number; minNumSamples: number; gainThreshold: number });
    root: TreeNode;
    train(rows: number[][], classes: number[]): void;
    predict(rows: number[][]): number[];
  }
}
