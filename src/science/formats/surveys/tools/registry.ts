import { googleForms } from './google-forms.js';
import { limesurvey } from './limesurvey.js';
import { plain } from './plain.js';
import { qualtrics } from './qualtrics.js';
import { redcap } from './redcap.js';
import type { Tool } from './tool.js';

/** The first that recognises a header reads the file, so those with the surest signs come first. */
export const TOOLS: Tool[] = [plain, qualtrics, limesurvey, redcap, googleForms];
