// What students hand in beside their servers: documents of each kind, and files that mean harm.
import { zipOf } from './archives.js';

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** One page of text. `catalogue` and `page` add entries to those dictionaries. */
export function pdfOf(lines, { catalogue = '', page = '' } = {}) {
  const text = `BT /F 12 Tf 20 TL 50 700 Td ${lines.map((line) => `(${line}) '`).join(' ')} ET`;
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalogue} >>`,
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> ${page} >>`,
    `<< /Length ${text.length} >>\nstream\n${text}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`);
}

export function docxOf(lines) {
  const body = lines.map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`).join('');
  return zipOf({ 'word/document.xml': `<w:document>${body}</w:document>`, 'word/media/image1.png': PNG });
}

const SERVER = `class Servidor {
  // Año nuevo: aquí no hay new Thread() ni synchronized.
  void atenderCliente(Socket s) {
    String ayuda = "new Thread(x)";
    new Thread(() -> {
      synchronized (this) { total++; }
    }).start();
    try {
      s.close();
    } catch (Exception e) {}
  }
  void f() { servidor.accept(); }
}
`;
const README = `# Ruleta

## Compilación

    javac Servidor.java
    java Servidor

Se entra con USUARIO y PASSWORD, y los lee \`atenderCliente\`.

![Diagrama de flujo](doc/flujo.png)

PARTIDA\\_INDIVIDUAL
+Ok. Adivine el refrán
`;

/** As a Spanish Windows saves it. */
const windows = (text) => Buffer.from(text.replaceAll('\n', '\r\n'), 'latin1');

export const TIDY_WORK = {
  'p/src/Servidor.java': windows(SERVER),
  'p/src/Cliente.java':
    'class Cliente {\n  static void main(String[] a) {\n    new Socket(a[0], 2050);\n    new Thread(lector).start();\n  }\n}\n',
  'p/LEEME.md': windows(README),
  'p/doc/flujo.png': PNG,
};

/** Each would say so on the console, or ask `address` for something. */
export function hostileWork(address) {
  const run = `<script>console.log('ran')</script><img src="${address}" onerror="console.log('ran')">`;
  return {
    'LEEME.md': `${run}\n\ntext ${run} [a](javascript:console.log('ran')) [b](${address}) <${address}> ![c](${address}) ![d](../../marks.csv) ![e](dibujo.svg)\n\n| ${run} |\n|-|`,
    'index.html': `${run}<meta http-equiv="refresh" content="0;${address}">`,
    'dibujo.svg': `<svg xmlns="http://www.w3.org/2000/svg" onload="console.log('ran')"><image href="${address}"/></svg>`,
    'falso.pdf': run,
    'falso.png': run,
    'falso.docx': run,
    'foto.html': Buffer.concat([PNG, Buffer.from(run)]),
    '"><img src=x onerror=console.log(1)>/a.js': `function a() {} // </div></style>${run} \u202e`,
  };
}
