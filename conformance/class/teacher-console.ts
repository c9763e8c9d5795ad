import { type Language, type Message, say } from '../../text/messages.js';
import { plainText } from '../../text/visible.js';

/** Where the teacher follows the grading of a class. */
export class TeacherConsole {
  constructor(
    readonly write: (text: string) => void,
    readonly language: Language,
    /** Only if it was asked for, which a class then remembers. */
    readonly askedLanguage: Language | undefined,
  ) {}

  tell(message: Message): string {
    return plainText(say(message, this.language));
  }

  print(message: Message): void {
    this.write(`${this.tell(message)}\n`);
  }
}
