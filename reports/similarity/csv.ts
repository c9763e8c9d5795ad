import { formatNumber, type Language } from '../../text/locale.js';
import { spreadsheet } from '../class/csv.js';
import type { Similarity } from './model.js';

export function renderSimilarityCsv({ pairs }: Similarity, language: Language): string {
  const rows = pairs.map(({ authors: [a, b], similarity }) => [
    a.id,
    b.id,
    formatNumber(similarity, language, 3),
  ]);
  return spreadsheet([['a', 'b', 'similarity'], ...rows], language);
}
