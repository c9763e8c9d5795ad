// What a student does to another's files to pass them off. It works on the text, and shares no code with the bench.
const SOURCE = /\.(?:java|c|cc|cpp|h|hpp|py|[cm]?js)$/;
const STRING = String.raw`"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const WORD = /[A-Za-z_]\w*/;
const RESERVED = new Set(
  `abstract and as assert async auto await bool boolean break byte case catch char class const continue def default del delete do
   double elif else enum except export extends extern false False final finally float for from function global if implements import in
   inline instanceof int interface is lambda let long main namespace new None not null NULL nullptr of operator or package pass private
   protected public raise record return self short signed sizeof static std struct super switch synchronized template this throw throws true
   True try typedef typeof unsigned using var virtual void volatile while with yield f r b
   System out err console cout cerr print printf puts perror listen accept ServerSocket`.split(/\s+/),
);

const isPython = (path) => path.endsWith('.py');

function eachSource(files, change) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      SOURCE.test(path) ? change(String(text), path) : text,
    ]),
  );
}

/** Changes the code, the strings and the comments of each source apart. */
function rewrite(files, { code = String, string = String, comment = String }) {
  return eachSource(files, (text, path) => {
    const comments = isPython(path) ? '#.*' : String.raw`//.*|/\*[^]*?\*/`;
    const pieces = text.split(new RegExp(`(${STRING}|${comments}|^[ \\t]*#.*\\n)`, 'm'));
    const changeOf = (piece) =>
      /^["']/.test(piece) ? string : piece[0] === (isPython(path) ? '#' : '/') ? comment : String;
    return pieces.map((piece, at) => (at % 2 ? changeOf(piece) : code)(piece, path)).join('');
  });
}

/** The functions and classes of a source, with what lies between them. */
function blocksOf(text, path) {
  return text.split(
    isPython(path)
      ? /^(?=def |class )/m
      : /(?<=^(?: {2}| {4}|\t)?\}[ \t]*\r?\n)(?=\s*\n(?:\S|\s+(?:public|private|static|synchronized|void)\b))/m,
  );
}

export function renamed(files, names) {
  const known = new Map(Object.entries(names ?? {}));
  const rename = (word) => {
    if (!names && !RESERVED.has(word) && !known.has(word)) known.set(word, `cosa${known.size}`);
    return known.get(word) ?? word;
  };
  return rewrite(files, { code: (code) => code.replace(new RegExp(`\\b${WORD.source}`, 'g'), rename) });
}

export function reformatted(files) {
  const code = (text, path) =>
    isPython(path)
      ? text.replace(/\n +/g, (indent) => indent + indent.slice(1)).replaceAll(', ', ',')
      : text
          .replace(/\s*\{[ \t]*\n/g, '\n{\n')
          .replace(/\n +/g, '\n\t')
          .replaceAll(', ', ' , ')
          .replace(/\b(if|for|while) ?\(/g, '$1  ( ');
  return rewrite(files, { code });
}

export function braced(files) {
  return eachSource(files, (text, path) =>
    isPython(path)
      ? text
      : text.replace(/^( *(?:else )?if \([^"\n]*?\)) ((?:return|break|continue)\b[^{}\n]*;)$/gm, '$1 { $2 }'),
  );
}

export function commented(files) {
  const bare = rewrite(files, { comment: () => '' });
  const code = (text, path) =>
    isPython(path)
      ? text.replaceAll(':\n', ':  # aquí está lo importante\n')
      : text.replace(/;(?=\r?\n)/g, '; /* revisado: añadí esto */');
  return rewrite(bare, { code });
}

export function reworded(files) {
  return rewrite(files, { string: (text) => text.replace(/(?<!\\)[a-z]{4,}/g, 'otro texto') });
}

export function reordered(files) {
  return eachSource(files, (text, path) => {
    const [first, ...rest] = blocksOf(text, path);
    const last = rest.splice(-1);
    return [first, ...rest.reverse(), ...last].join('');
  });
}

export function split(files) {
  return Object.fromEntries(
    Object.entries(files).flatMap(([path, text]) =>
      SOURCE.test(path)
        ? blocksOf(String(text), path).map((block, at) => [path.replace(SOURCE, `${at}$&`), block])
        : [],
    ),
  );
}

export function merged(files) {
  const paths = Object.keys(files).filter((path) => SOURCE.test(path));
  return { [`todo${SOURCE.exec(paths[0])}`]: paths.map((path) => files[path]).join('\n') };
}

/** A trace or an unused variable after every other statement. */
export function cluttered(files) {
  const traces = { java: 'System.out.println("paso");', js: 'console.log("paso");', py: 'print("paso")' };
  let count = 0;
  return eachSource(files, (text, path) => {
    const ending = path.split('.').pop();
    const statement = isPython(path)
      ? /^( +)[\w.]+(?: = |\().*[\w)]\n(?=\1\w)/gm
      : /^([ \t]{4,}|\t+)[\w.]+(?: = |\().*;\r?\n(?!\s*else)/gm;
    return text.replace(statement, (line, indent) => {
      const unused =
        { py: `sobra${count} = 0`, js: `let sobra${count} = 0;` }[ending] ?? `int sobra${count} = 0;`;
      const extra = [traces[ending] ?? 'printf("paso");', '', unused, ''][count++ % 4];
      return extra ? `${line}${indent}${extra}\n` : line;
    });
  });
}

export function broken(files) {
  return eachSource(files, (text) => {
    let count = 0;
    return text.replace(/[;}:](?=\r?\n)/g, (sign) => (++count % 15 ? sign : ''));
  });
}

export function savedOnWindows(files) {
  return eachSource(files, (text) => Buffer.from(text.replace(/\r?\n/g, '\r\n'), 'latin1'));
}

export function licensed(files) {
  return eachSource(
    files,
    (text, path) => `${isPython(path) ? '#' : '//'} SPDX-License-Identifier: MIT\n${text}`,
  );
}

/** The first half of each source. */
export function halved(files) {
  return eachSource(files, (text) => text.slice(0, text.indexOf('\n', text.length / 2) + 1));
}

export const DISGUISES = {
  cluttered,
  braced,
  reordered,
  renamed,
  reworded,
  commented,
  reformatted,
  savedOnWindows,
};

export const disguised = (files) =>
  Object.values(DISGUISES).reduce((each, disguise) => disguise(each), files);

/** Small rewrites that keep the meaning, or nearly: the bench does not undo these. */
export function edited(files) {
  return eachSource(files, (text) =>
    text
      .replace(/(\w+)\+\+/g, '$1 += 1')
      .replace(/\((\w+) ?(==|!=) ?(\w+)\)/g, '($3 $2 $1)')
      .replace(/^([ \t]+[\w.]+ ?=.*\n)([ \t]+[\w.]+ ?=.*\n)/gm, '$2$1')
      .replace(/return ([^;\n]+)/g, 'return ($1)'),
  );
}

/** A statement that does something, after one in every so many. */
export function interleaved(files, every) {
  let count = 0;
  return eachSource(files, (text) =>
    text.replace(/^([ \t]+)\w.*[;)]\n/gm, (line, indent) =>
      ++count % every ? line : `${line}${indent}cuenta = cuenta + 1;\n`,
    ),
  );
}
