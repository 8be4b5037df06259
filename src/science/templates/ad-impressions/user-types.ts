export interface UserType {
  /** The medians of the roster's attributes. */
  attributes: { age: number; online_hours: number; purchases: number };
  /** The chance of going on to the next result down. */
  depth: number;
  /** The chance of going back to the first result at the end. */
  returning: number;
  /** The chance of a look at the side. */
  sideways: number;
}

/** Planted whatever the effect, since they are no target. */
export const USER_TYPES: UserType[] = [
  { attributes: { age: 22, online_hours: 40, purchases: 12 }, depth: 0.55, returning: 0.1, sideways: 0.2 },
  { attributes: { age: 38, online_hours: 22, purchases: 40 }, depth: 0.9, returning: 0.8, sideways: 0.4 },
  { attributes: { age: 61, online_hours: 9, purchases: 6 }, depth: 0.95, returning: 0.2, sideways: 0.9 },
];
