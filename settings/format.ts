/** Of every file that people write: a policy, a dialect, an override. */
export const SETTINGS_FORMAT = 1;
