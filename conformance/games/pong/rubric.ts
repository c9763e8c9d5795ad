import { defineRubric, defineTexts } from '../../kit/engine.js';
import type { Clauses } from '../../kit/index.js';

const texts = defineTexts('pong.rubric', {
  wire: { en: 'Frames and timing', es: 'Tramas y ritmo' },
  input: { en: 'The guest’s paddle', es: 'La pala del invitado' },
  game: { en: 'Ball and score', es: 'Pelota y marcador' },
  robustness: { en: 'Strangers and failures', es: 'Desconocidos y fallos' },
  quality: {
    en: 'Structure and quality of the code (10 points)',
    es: 'Estructura y calidad del código (10 puntos)',
  },
  screen: {
    en: 'The screens, the options file and the computer player (10 points)',
    es: 'Las pantallas, el fichero de opciones y el jugador automático (10 puntos)',
  },
});

const WIRE: Clauses = {
  'connection.port': {
    weight: 1,
    must: { en: 'listen on port 8888', es: 'escuchar en el puerto 8888' },
    hint: { en: 'Check the port given to bind.', es: 'Revisa el puerto que se pasa a bind.' },
  },
  'settings.frame': {
    weight: 4,
    must: { en: 'open with 12 bytes of playable settings', es: 'empezar con 12 bytes de ajustes jugables' },
    hint: {
      en: 'Right after accept, send six big-endian i16: width, height, paddle height, paddle width, ball size and 0.',
      es: 'Justo después de accept, envía seis i16 en big-endian: ancho, alto, alto de pala, ancho de pala, tamaño de pelota y 0.',
    },
  },
  'state.frame': {
    weight: 4,
    must: { en: 'send states of 16 bytes, big-endian', es: 'enviar estados de 16 bytes, en big-endian' },
    hint: {
      en: 'Write each field byte by byte, with the spare one. A struct sent whole has the machine’s byte order.',
      es: 'Escribe cada campo byte a byte, incluido el libre. Un struct enviado entero lleva el orden de bytes de la máquina.',
    },
  },
  'state.rate': {
    weight: 5,
    must: {
      en: 'send 60 states a second, all the time',
      es: 'enviar 60 estados por segundo, en todo momento',
    },
    hint: {
      en: 'Wait only for what is left of each tick, and count a pause in ticks rather than sleeping through it.',
      es: 'Espera solo lo que quede de cada tic, y cuenta las pausas en tics en vez de dormir.',
    },
  },
  'state.clock': {
    weight: 2,
    must: {
      en: 'stamp each state with its clock in milliseconds',
      es: 'marcar cada estado con su reloj en milisegundos',
    },
    hint: {
      en: 'Bytes 12 to 15 are a big-endian u32 from a steady clock.',
      es: 'Los bytes 12 a 15 son un u32 en big-endian de un reloj monótono.',
    },
  },
  'connection.kept': {
    weight: 4,
    must: {
      en: 'keep serving its guest, even a silent one',
      es: 'seguir atendiendo a su invitado, aunque calle',
    },
    hint: {
      en: 'A still guest sends nothing. Read without blocking, and take only a close or an error as a loss.',
      es: 'Un invitado quieto no envía nada. Lee sin bloquear, y toma como pérdida solo un cierre o un error.',
    },
  },
};

const INPUT: Clauses = {
  'input.direction': {
    weight: 5,
    must: {
      en: 'move the guest’s paddle up on 1 and down on −1',
      es: 'subir la pala del invitado con 1 y bajarla con −1',
    },
    hint: {
      en: 'The direction is a signed byte, up makes y smaller, and the guest’s paddle is in bytes 6 and 7.',
      es: 'La dirección es un byte con signo, subir reduce y, y la pala del invitado va en los bytes 6 y 7.',
    },
  },
  'input.newest': {
    weight: 4,
    must: { en: 'obey the newest input, at once', es: 'obedecer la entrada más nueva, enseguida' },
    hint: {
      en: 'In each tick read until nothing is left, and keep only the last whole input.',
      es: 'En cada tic lee hasta que no quede nada, y quédate solo con la última entrada entera.',
    },
  },
  'input.stop': {
    weight: 3,
    must: { en: 'stop the paddle on 0 and on silence', es: 'detener la pala con 0 y con el silencio' },
    hint: {
      en: 'Forget a direction a few ticks after it came, and let a 0 replace it.',
      es: 'Olvida una dirección pocos tics después de recibirla, y deja que un 0 la sustituya.',
    },
  },
  'input.speed': {
    weight: 3,
    must: {
      en: 'move the paddle one step a tick, whatever the guest sends',
      es: 'mover la pala un paso por tic, envíe lo que envíe el invitado',
    },
    hint: {
      en: 'Move the paddle in the tick, not as input arrives, and use only the direction’s sign.',
      es: 'Mueve la pala en el tic, no al recibir, y usa solo el signo de la dirección.',
    },
  },
  'input.framing': {
    weight: 3,
    must: {
      en: 'read inputs however TCP splits or joins them',
      es: 'leer las entradas las parta o las junte TCP como sea',
    },
    hint: {
      en: 'Add what arrives to a buffer without blocking, take 6 bytes at a time, and look only at the first.',
      es: 'Añade lo que llegue a un búfer sin bloquear, saca 6 bytes cada vez, y mira solo el primero.',
    },
  },
  'paddle.bounds': {
    weight: 2,
    must: { en: 'keep the paddles between the walls', es: 'mantener las palas entre las paredes' },
    hint: {
      en: 'A paddle’s y is its top edge. Keep it from 15 to the court’s height less 15 and its own.',
      es: 'La y de una pala es su borde superior. Mantenla entre 15 y el alto del campo menos 15 y el suyo.',
    },
  },
};

const GAME: Clauses = {
  'ball.serve': {
    weight: 2,
    must: { en: 'serve by itself within 3 s', es: 'sacar por sí solo en 3 s como mucho' },
    hint: {
      en: 'With nobody at the keyboard, serve after a short count of ticks.',
      es: 'Si no hay nadie al teclado, saca tras una breve cuenta de tics.',
    },
  },
  'ball.flight': {
    weight: 3,
    must: {
      en: 'fly the ball straight, at one speed',
      es: 'mover la pelota en línea recta, a velocidad constante',
    },
    hint: {
      en: 'Work out both components from the angle and the one speed. The walls are 15 px in, and the paddles 50.',
      es: 'Calcula las dos componentes a partir del ángulo y de la velocidad única. Las paredes están a 15 px del borde, y las palas a 50.',
    },
  },
  'ball.walls': {
    weight: 3,
    must: { en: 'bounce the ball off the walls', es: 'hacer rebotar la pelota en las paredes' },
    hint: {
      en: 'The ball’s y is its top edge, and the walls are 15 px in. Change only the sign of the vertical speed.',
      es: 'La y de la pelota es su borde superior, y las paredes están a 15 px del borde. Cambia solo el signo de la velocidad vertical.',
    },
  },
  'ball.paddles': {
    weight: 4,
    must: {
      en: 'return the balls that meet a paddle, and no others',
      es: 'devolver las pelotas que dan en una pala, y solo esas',
    },
    hint: {
      en: 'Test whether the ball crossed the paddle’s face in this tick, with the whole height of both.',
      es: 'Comprueba si la pelota cruzó la cara de la pala en este tic, con todo el alto de las dos.',
    },
  },
  'ball.angle': {
    weight: 3,
    must: {
      en: 'turn the ball more the further it hits from the centre',
      es: 'desviar más la pelota cuanto más lejos del centro golpee',
    },
    hint: {
      en: 'Make the turn proportional to the ball’s centre less the paddle’s.',
      es: 'Haz el desvío proporcional al centro de la pelota menos el de la pala.',
    },
  },
  'ball.spin': {
    weight: 2,
    must: { en: 'add spin from a moving paddle', es: 'añadir efecto con una pala en movimiento' },
    hint: {
      en: 'Add a fixed turn in the direction that the paddle moved in this tick.',
      es: 'Suma un desvío fijo hacia donde se movió la pala en este tic.',
    },
  },
  'ball.cap': {
    weight: 2,
    must: {
      en: 'keep the ball within 75° of the horizontal',
      es: 'mantener la pelota a 75° o menos de la horizontal',
    },
    hint: {
      en: 'Limit the angle last, after adding the spin.',
      es: 'Limita el ángulo al final, después de sumar el efecto.',
    },
  },
  'score.points': {
    weight: 4,
    must: { en: 'give one point for each ball missed', es: 'dar un punto por cada pelota fallada' },
    hint: {
      en: 'Score once, and stop the ball. A ball that leaves on the right is the host’s point, in byte 9.',
      es: 'Puntúa una vez y detén la pelota. La que sale por la derecha es punto del anfitrión, en el byte 9.',
    },
  },
  'score.end': {
    weight: 2,
    must: { en: 'end the game at 5 points', es: 'terminar la partida a los 5 puntos' },
    hint: {
      en: 'Send the state that shows the fifth point, and do not serve again in that game.',
      es: 'Envía el estado que muestra el quinto punto, y no vuelvas a sacar en esa partida.',
    },
  },
  'state.flags': {
    weight: 1,
    must: { en: 'flag each bounce and each point', es: 'señalar cada rebote y cada punto' },
    hint: {
      en: 'Set 1 for a bounce and 2 for a point, and clear both after each state.',
      es: 'Activa 1 en un rebote y 2 en un punto, y borra los dos tras cada estado.',
    },
  },
};

const ROBUSTNESS: Clauses = {
  'stranger.refused': {
    weight: 4,
    must: { en: 'keep strangers out of a game', es: 'dejar a los desconocidos fuera de la partida' },
    hint: {
      en: 'While there is a guest, accept any other connection and close it at once.',
      es: 'Mientras haya un invitado, acepta cualquier otra conexión y ciérrala enseguida.',
    },
  },
  'guest.lost': {
    weight: 4,
    must: { en: 'give up the game of a lost guest', es: 'abandonar la partida de un invitado perdido' },
    hint: {
      en: 'A read of 0 bytes, or an error, means that the guest is gone. Close its socket and start afresh.',
      es: 'Una lectura de 0 bytes, o un error, indica que el invitado se fue. Cierra su socket y empieza de cero.',
    },
  },
  'server.survives': {
    weight: 6,
    must: { en: 'never crash or hang', es: 'no caerse ni colgarse nunca' },
    hint: {
      en: 'Check what each read and write returns, ignore SIGPIPE, and never use the direction as an index.',
      es: 'Comprueba lo que devuelve cada lectura y escritura, ignora SIGPIPE, y no uses nunca la dirección como índice.',
    },
  },
};

export const RUBRIC = defineRubric(
  {
    wire: { title: texts.wire(), weight: 20, clauses: WIRE },
    input: { title: texts.input(), weight: 20, clauses: INPUT },
    game: { title: texts.game(), weight: 26, clauses: GAME },
    robustness: { title: texts.robustness(), weight: 14, clauses: ROBUSTNESS },
  },
  [texts.quality(), texts.screen()],
);
