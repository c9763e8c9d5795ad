import { defineRubric, defineTexts } from '../../../kit/engine.js';
import { defineClauses } from '../clauses/define-clauses.js';

const texts = defineTexts('ruleta.clientRubric', { client: { en: 'Client', es: 'Cliente' } });

const CLAUSES = defineClauses({
  'client.address': {
    weight: 1,
    must: {
      en: 'connect to the address in its argument, not to a fixed one',
      es: 'conectarse a la dirección de su argumento, no a una fija',
    },
    hint: {
      en: 'The address or the port is written in the code. Take it from the arguments.',
      es: 'La dirección o el puerto están escritos en el código. Tómalos de los argumentos.',
    },
  },
  'client.send': {
    weight: 1,
    must: {
      en: 'send each typed command once and whole, accents included',
      es: 'enviar cada comando tecleado una vez y entero, con sus tildes',
    },
    hint: {
      en: 'Read a whole line from the keyboard, not a word, into a buffer that holds it. Send all its bytes, and flush.',
      es: 'Lee del teclado una línea entera, no una palabra, en un búfer donde quepa. Envía todos sus bytes y haz flush.',
    },
  },
  'client.show': {
    weight: 1,
    must: {
      en: 'show every line of a reply, the panel too, in step',
      es: 'mostrar a su tiempo todas las líneas de una respuesta, también el panel',
    },
    hint: {
      en: 'It reads one line for each command. Read the socket in a thread of its own, or with select(), and print all that comes.',
      es: 'Lee una línea por comando. Lee el socket en un hilo propio, o con select(), y muestra todo lo que llegue.',
    },
  },
  'client.push': {
    weight: 1,
    must: {
      en: 'show what arrives unasked, with no key pressed',
      es: 'mostrar lo que llega sin haberlo pedido, sin que se pulse ninguna tecla',
    },
    hint: {
      en: 'While it waits for the keyboard, nothing reads the socket. Use a thread for each, or select().',
      es: 'Mientras espera al teclado, nadie lee el socket. Usa un hilo para cada uno, o select().',
    },
  },
  'client.quit': {
    weight: 1,
    must: { en: 'end after SALIR', es: 'terminar tras SALIR' },
    hint: {
      en: 'A loop or a thread is still waiting for the keyboard or the socket. Leave the loop, and close the socket.',
      es: 'Un bucle o un hilo sigue esperando al teclado o al socket. Sal del bucle y cierra el socket.',
    },
  },
  'client.limit': {
    weight: 1,
    must: {
      en: 'stay in step after a line that is over the limit of a message',
      es: 'seguir sincronizado tras una línea que supera el límite de un mensaje',
    },
    hint: {
      en: 'The line overflows a buffer, or the client waits for the reply to a line that it did not send.',
      es: 'La línea desborda un búfer, o el cliente espera la respuesta a una línea que no ha enviado.',
    },
  },
  'client.server-gone': {
    weight: 1,
    must: {
      en: 'say so and end, without spinning, when the server closes or refuses it',
      es: 'avisar y terminar, sin quedarse en bucle, cuando el servidor cierra o lo rechaza',
    },
    hint: {
      en: 'Check what connect() and each read return: 0, -1 or null means that the server is gone. Say so, and exit.',
      es: 'Comprueba qué devuelven connect() y cada lectura: 0, -1 o null indican que el servidor ya no está. Avisa y termina.',
    },
  },
  // Nothing shows which of the two is at fault, so it is worth no points.
  'client.own-server': {
    weight: 0,
    must: { en: 'start a game on its own server', es: 'empezar una partida en su propio servidor' },
    hint: {
      en: 'The client and the server disagree on a command, or on where a message ends.',
      es: 'El cliente y el servidor no coinciden en un comando, o en dónde termina un mensaje.',
    },
  },
});

export const CLIENT_RUBRIC = defineRubric({ client: { title: texts.client(), weight: 7, clauses: CLAUSES } });
