/** One text for every language, or a text for each language tag. */
export type Wording = string | Record<string, string>;

export type OptionValue = string | number;

export interface Option {
  value: OptionValue;
  text?: Wording;
  /** What it adds to a scale, where that is not its value. */
  points?: number;
}

/** On an earlier item's answer. */
export type Condition =
  | { item: string; is: OptionValue[] }
  | { item: string; isNot: OptionValue[] }
  | { item: string; atLeast?: number; atMost?: number }
  | { all: Condition[] }
  | { any: Condition[] };

interface Question {
  /** Canonical, with no full stop. */
  name: string;
  text: Wording;
  required: boolean;
  showIf?: Condition;
}

/** An item with `correct` is a test item, which scores 1 or 0. */
export type Item = Question &
  (
    | {
        type: 'single';
        /** Absent where the item was read from a file of answers, whose values must not outlive an erasure in here. */
        options?: Option[];
        correct?: OptionValue[];
      }
    | { type: 'multiple'; options: Option[]; correct?: OptionValue[] }
    | { type: 'likert'; options: Option[] }
    | {
        type: 'matrix';
        rows: { name: string; text?: Wording }[];
        options?: Option[];
        correct?: Record<string, OptionValue>;
      }
    | { type: 'number'; min?: number; max?: number; integer?: boolean; correct?: number; tolerance?: number }
    | { type: 'text'; correct?: string[] }
  );

export interface Scale {
  name: string;
  method: 'sum' | 'mean';
  /** Items, or rows of a matrix as `ITEM.ROW`. */
  items: string[];
  reversed: string[];
  /** With fewer answers than this, the score is missing. */
  minAnswered: number;
  /** A score at a cut goes up. */
  bands?: { cut: number[]; names: string[] };
}

/** A questionnaire's content. */
export interface Instrument {
  title?: Wording;
  instructions?: Wording;
  items: Item[];
  scales: Scale[];
}

/** A list for multiple choice, and a value by row for a matrix. */
export type Answer = OptionValue | OptionValue[] | Record<string, OptionValue>;

/** By item. An unanswered item has no entry. */
export type Answers = Record<string, Answer>;
