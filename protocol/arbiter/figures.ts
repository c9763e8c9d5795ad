export const DEFAULT_PORT = 2012;
export const DEFAULT_CHAT_PORT = 4096;
/** In characters, without the line's end. */
export const LINE_LIMIT = 200;
/** Every server takes at least so many at once. */
export const LEAST_CLIENTS = 50;
