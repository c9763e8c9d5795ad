// Files that a program writes for itself, and reads back.
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { defineTexts, UserError } from '../text/messages.js';
import { writeWhole } from './write-whole.js';

const texts = defineTexts('ownFiles', {
  unwritten: {
    en: 'Cannot write {path} ({code}). Is the disk full, or the folder read-only?',
    es: 'No se puede escribir {path} ({code}). ¿Está lleno el disco, o es de solo lectura la carpeta?',
  },
});

export function parseJson<Value>(schema: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeWhole(path, content);
  } catch (error) {
    throw new UserError(texts.unwritten({ path, code: (error as NodeJS.ErrnoException).code ?? 'EIO' }));
  }
}
