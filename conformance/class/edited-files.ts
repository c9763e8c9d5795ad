// A policy, dialect or list of proverbs that was edited after a class was given it is never passed over.
import { defineTexts, type Message, UserError } from '../../text/messages.js';
import { type Judge, loadAssignment } from './class-setup.js';
import { type ClassOptions, COPIED, type Copied } from './saved-options.js';

const texts = defineTexts('grade.edited', {
  takenIn: {
    en: '{path} has been edited, and the grades follow it as it is now.',
    es: '{path} se ha editado, y las notas siguen lo que dice ahora.',
  },
  needsRun: {
    en: '{path} has been edited since this class was graded, in a way that changes how servers are judged. Give grade --{flag} again to judge the whole class anew, or undo the edit.',
    es: '{path} se ha editado desde que se calificó esta clase, y cambia cómo se evalúa a los servidores. Indica de nuevo --{flag} en grade para evaluar otra vez a toda la clase, o deshaz el cambio.',
  },
});

/** What to tell of edits that only change the scoring. Any other is refused. `options` has the folder's copies. */
export async function acceptEdits(judge: Judge, options: ClassOptions, edited: Copied): Promise<Message[]> {
  const settingsOf = async (files: Copied): Promise<string> =>
    (await loadAssignment(judge, { ...options, ...files })).remembered.settings;
  const remarks: Message[] = [];
  for (const flag of COPIED) {
    const path = edited[flag];
    if (path === undefined) continue;
    if ((await settingsOf({ [flag]: path })) !== (await settingsOf({})))
      throw new UserError(texts.needsRun({ path, flag }));
    remarks.push(texts.takenIn({ path }));
  }
  return remarks;
}
