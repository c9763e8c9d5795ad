/** A situation is a kind of input and the state that it is sent in, as in `quit@waiting`. */
export function kindOf(situation = ''): string {
  return situation.replace(/@.*/s, '');
}
