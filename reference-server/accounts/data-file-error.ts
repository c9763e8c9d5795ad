import { defineTexts, type Message } from '../../text/messages.js';

const texts = defineTexts('dataFile', {
  foreign: {
    en: '{path} is not an accounts file of this server, or is damaged. It was left untouched. Choose another with --data.',
    es: '{path} no es un archivo de cuentas de este servidor, o está dañado. No se ha modificado. Elige otro con --data.',
  },
  damaged: {
    en: 'The accounts file {path} is damaged. It was left untouched. Restore a copy, or choose another with --data.',
    es: 'El archivo de cuentas {path} está dañado. No se ha modificado. Restaura una copia o elige otro con --data.',
  },
  newer: {
    en: '{path} was written by a newer version of ruleta-bench. It was left untouched. Update, or choose another with --data.',
    es: '{path} es de una versión más reciente de ruleta-bench. No se ha modificado. Actualiza o elige otro con --data.',
  },
  locked: {
    en: 'Another program has {path} locked. Close it, or choose another file with --data.',
    es: 'Otro programa tiene bloqueado {path}. Ciérralo o elige otro archivo con --data.',
  },
  noFolder: {
    en: 'The folder for {path} does not exist. Create it, or choose another file with --data.',
    es: 'No existe la carpeta de {path}. Créala o elige otro archivo con --data.',
  },
  isFolder: {
    en: '{path} is a folder. --data takes the name of a file.',
    es: '{path} es una carpeta. --data necesita el nombre de un archivo.',
  },
  readOnly: {
    en: 'You have no permission to write to {path} or its folder. Choose another file with --data.',
    es: 'No tienes permiso para escribir en {path} o en su carpeta. Elige otro archivo con --data.',
  },
  other: {
    en: 'Cannot open the accounts file {path}: {reason}',
    es: 'No se puede abrir el archivo de cuentas {path}: {reason}',
  },
});

const EXPLANATIONS: Readonly<Record<string, typeof texts.other>> = {
  FOREIGN: texts.foreign,
  NEWER: texts.newer,
  SQLITE_NOTADB: texts.foreign,
  SQLITE_CORRUPT: texts.damaged,
  SQLITE_BUSY: texts.locked,
  ENOENT: texts.noFolder,
  ENOTDIR: texts.noFolder,
  EISDIR: texts.isFolder,
  EACCES: texts.readOnly,
  EPERM: texts.readOnly,
  EROFS: texts.readOnly,
};

export class DataFileError extends Error {
  constructor(readonly code: 'FOREIGN' | 'NEWER' | 'SQLITE_CORRUPT') {
    super(code);
  }
}

export function explainDataFileError(error: unknown, path: string): Message {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return (EXPLANATIONS[code] ?? texts.other)({ path, reason: message });
}
