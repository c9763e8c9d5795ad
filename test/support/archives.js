import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import yazl from 'yazl';

/** A value is a file's content, or `{ content, ...yazl's options }`. */
export function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [path, value] of Object.entries(files)) {
    const { content, ...options } = value.content === undefined ? { content: value } : value;
    zip.addBuffer(Buffer.from(content), path, options);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** Puts in a name, as long as the one that it replaces, that yazl would refuse or encode otherwise. */
export function renamed(zip, from, to) {
  return Buffer.from(zip.toString('latin1').replaceAll(from, to), 'latin1');
}

export async function readZip(path) {
  const zip = await yauzl.openPromise(path);
  const files = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = String(await buffer(await zip.openReadStreamPromise(entry)));
  return files;
}

/** Moodle's download. Participants are numbered from 101, and each hands in a ZIP of their files. */
export async function moodleZip(students) {
  const entries = Object.entries(students).map(async ([name, files], index) => [
    `${name}_${101 + index}_assignsubmission_file/entrega.zip`,
    Buffer.isBuffer(files) ? files : await zipOf(files),
  ]);
  return zipOf(Object.fromEntries(await Promise.all(entries)));
}

export function writeTree(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}
