import { z } from 'zod';
import { complain } from '../../settings/settings-file.js';
import { defineTexts } from '../../text/messages.js';
import type { Figures } from './figures.js';

const texts = defineTexts('ruleta.figures', {
  unordered: {
    en: 'The bands must ascend, and {upTo} is not over the {previous} before it.',
    es: 'Los tramos deben ser crecientes, y {upTo} no es mayor que el {previous} anterior.',
  },
  tableTooBig: {
    en: 'A table of {tableSize} can never fill under a ceiling of {ceiling} clients.',
    es: 'Una mesa de {tableSize} nunca se llena con un máximo de {ceiling} clientes.',
  },
});

const MAX_POINTS = 10_000;

function whole(min: number, max: number): z.ZodNumber {
  return z.number().int().min(min).max(max);
}

const scoreBands = z
  .array(z.strictObject({ upTo: whole(0, 100), points: whole(0, MAX_POINTS) }))
  .min(1)
  .max(20)
  .superRefine((bands, context) => {
    for (const [index, { upTo }] of bands.entries()) {
      const previous = bands[index - 1]?.upTo;
      if (previous === undefined || upTo > previous) continue;
      complain(context, texts.unordered({ upTo, previous }), [index]);
    }
  });

const FIGURES = z.strictObject({
  port: whole(1, 65_535),
  ceiling: whole(2, 1000),
  tableSize: whole(2, 10),
  messageLimit: whole(100, 10_000),
  consonantPoints: whole(1, MAX_POINTS),
  vowelCost: whole(0, MAX_POINTS),
  scoreBands,
});

/** Those that need no game. */
export const FRAME_FIGURES_SCHEMA = FIGURES.pick({ port: true, ceiling: true, messageLimit: true });

export const FIGURES_SCHEMA: z.ZodType<Figures> = FIGURES.superRefine(({ ceiling, tableSize }, context) => {
  if (tableSize > ceiling) complain(context, texts.tableTooBig({ ceiling, tableSize }));
});
