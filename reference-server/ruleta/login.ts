import type { Accounts } from '../accounts/accounts.js';
import type { Peer } from '../connection.js';
import type { LoginCommand } from './commands.js';
import type { Replies } from './replies.js';

/** One connection's way in: REGISTRO, then USUARIO and PASSWORD. */
export class Login {
  /** The last USUARIO, if it was accepted. A wrong password leaves it standing. */
  private claimed: string | undefined;

  /** `enter` is told the name once it is proved, and says whether that user may come in. */
  constructor(
    private readonly accounts: Accounts,
    private readonly say: Replies['say'],
    private readonly peer: Peer,
    private readonly enter: (name: string) => boolean,
  ) {}

  async answer(command: LoginCommand): Promise<string> {
    switch (command.kind) {
      case 'register':
        return (await this.accounts.register(command.name, command.password))
          ? this.say.registered
          : this.say.nameTaken;
      case 'user':
        return this.claim(command.name);
      case 'password':
        return this.prove(command.password, command.name ?? this.claimed);
    }
  }

  private async claim(name: string): Promise<string> {
    this.claimed = (await this.accounts.exists(name)) ? name : undefined;
    return this.claimed === undefined ? this.say.unknownUser : this.say.knownUser;
  }

  private async prove(password: string, name: string | undefined): Promise<string> {
    if (name === undefined) return this.say.userFirst;
    if (!(await this.accounts.verify(name, password, this.peer.address))) return this.say.wrongPassword;
    return this.enter(name) ? this.say.loggedIn : this.say.loggedInElsewhere;
  }
}
