import type { Random } from '../stats/random.js';
import { defaultsOf, type SettingRules, type Settings } from './settings.js';

export interface Trial {
  settings: Settings;
  score: number;
}

export function isTunable(rules: SettingRules, fixed: Settings): boolean {
  return Object.entries(rules).some(([name, rule]) => rule.search && !(name in fixed));
}

export function proposeSettings(rules: SettingRules, fixed: Settings, trials: Trial[], random: Random): Settings {
  return { ...defaultsOf(rules), ...fixed };
}
