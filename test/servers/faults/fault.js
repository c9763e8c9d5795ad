import { DEFAULTS } from '../base/options.js';

/** `change` is a layer of server options; `extra` holds flags such as `launchOnly`. */
export const fault = (id, description, change, extra = {}) => ({ id, description, change, ...extra });

/** A change that replaces some methods of one part of the server. They may call `super`. */
const overriding = (part) => (methods) => {
  class Faulty extends DEFAULTS[part] {}
  Object.setPrototypeOf(Faulty.prototype, Object.setPrototypeOf(methods, DEFAULTS[part].prototype));
  return { [part]: Faulty };
};

export const inServer = overriding('Server');
export const inSession = overriding('Session');
export const inLogin = overriding('Login');
export const inLobby = overriding('Lobby');
export const inPanel = overriding('Panel');
export const inSolo = overriding('Solo');
export const inTable = overriding('Table');

export const saying = (voice) => ({ voice });

/** A rule that breaks in one situation only. It is named after the one case that tries that situation. */
export const edge = (id, description, change) => fault(id, description, change, { edge: true });
