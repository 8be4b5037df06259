import { Role } from '../../generated/prisma/enums.js';

export { Role };

export const MEMBERS = Object.values(Role);

/** Those who work with a study's pseudonymous data. */
export const RESEARCHERS: Role[] = ['coordinator', 'analyst'];

/**
 * `anyone` needs no key, `account` any valid key, and `link` the token of a private link. A role is one in the study
 * that the request names.
 */
export type Audience = 'anyone' | 'link' | 'account' | 'administrator' | Role;
