import { writeFileSync } from 'node:fs';
import { docPath, GENERATED_DOCS } from './generated-docs.js';

for (const [name, content] of Object.entries(GENERATED_DOCS)) writeFileSync(docPath(name), content);
