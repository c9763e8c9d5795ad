/** Legal in JSON as they are, but they would act on a terminal that shows it. */
const UNSEEN = /[\u007f-\u009f\p{Cf}\p{Zl}\p{Zp}]/gu;

function escaped(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'));
  return units.map((unit) => `\\u${unit}`).join('');
}

export function renderJson(record: object): string {
  return `${JSON.stringify(record, null, 2).replace(UNSEEN, escaped)}\n`;
}
