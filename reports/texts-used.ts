import { type Catalogue, definedTexts } from '../text/messages.js';

function collectKeys(value: unknown, keys: Set<string>): Set<string> {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return keys;
  if ('key' in value && typeof value.key === 'string') keys.add(value.key);
  for (const inner of Object.values(value)) collectKeys(inner, keys);
  return keys;
}

/** The sentences of every message within a value, those in other messages' parameters too. */
export function textsUsedBy(value: unknown): Catalogue {
  const keys = collectKeys(value, new Set());
  return Object.fromEntries(Object.entries(definedTexts()).filter(([key]) => keys.has(key)));
}
