// What a player may ask for. It is checked before anything is sent.

export const NAME = /^[\p{L}\d_-]{1,16}$/u;
export const OPTION = /^[a-z]{1,12}=-?\d{1,9}$/i;
/** Lower ports belong to the system's services, which the chat never writes to. */
export const LOWEST_CHAT_PORT = 1024;
