// The statement, sentence by sentence. An edition's names take the place of the commands' as they are said.
import { defineTexts } from '../../../kit/engine.js';

export const texts = defineTexts('ruleta.handout', {
  messages: { en: 'Messages', es: 'Mensajes' },
  lines: {
    en: 'Clients and server exchange lines of text. The simplest choice is UTF-8, with a line feed (LF) at the end of each; flush the output after every answer.',
    es: 'Clientes y servidor intercambian líneas de texto. Lo más sencillo es UTF-8, con un salto de línea (LF) al final de cada una; vacía la salida (flush) tras cada respuesta.',
  },
  greets: {
    en: 'The server greets each new connection before it is sent anything.',
    es: 'El servidor saluda a cada conexión nueva antes de recibir nada.',
  },
  prefixes: {
    en: 'Every message gets an answer. It opens with “+Ok. ” if the request is carried out, and with “-Err. ” if it is refused. What is refused changes nothing.',
    es: 'Todo mensaje recibe respuesta. Empieza por «+Ok. » si la petición se atiende, y por «-Err. » si se rechaza. Lo que se rechaza no cambia nada.',
  },
  unknown: {
    en: 'In every state, anything that is not a command of this assignment, whole and with all its arguments, is refused, and the client is still served. So is a command that is out of place.',
    es: 'En cualquier estado se rechaza todo lo que no sea un comando de esta práctica, entero y con todos sus argumentos, y se sigue atendiendo al cliente. También se rechaza un comando fuera de lugar.',
  },
  limit: {
    en: 'A message has up to {limit} characters, not counting its line end, and so has each line from the server. A longer message gets one refusal, and no part of it is carried out.',
    es: 'Un mensaje tiene como mucho {limit} caracteres, sin contar el fin de línea, igual que cada línea del servidor. Uno más largo recibe un solo rechazo, y no se ejecuta ninguna parte de él.',
  },
  form: { en: '{en}', es: '{es}' },
  register: {
    en: 'Creates an account, which outlasts the connection. A name that is taken is refused, and keeps its password.',
    es: 'Crea una cuenta, que se conserva al desconectarse. Un nombre ya usado se rechaza, y conserva su clave.',
  },
  user: {
    en: 'First step of the login. A name that is not registered is refused.',
    es: 'Primer paso para entrar. Se rechaza un nombre sin registrar.',
  },
  password: {
    en: 'Second step. It is refused unless USUARIO was accepted on this connection, and this is exactly that user’s password.',
    es: 'Segundo paso. Se rechaza salvo que se haya aceptado USUARIO en esta conexión y sea exactamente la clave de ese usuario.',
  },
  oneStep: {
    en: 'Logs in. It is refused unless the name is registered and this is exactly its password.',
    es: 'Inicia la sesión. Se rechaza salvo que el nombre esté registrado y esa sea exactamente su clave.',
  },
  solo: { en: 'Starts an individual game.', es: 'Empieza una partida individual.' },
  group: { en: 'Asks for a seat in a group game.', es: 'Pide sitio en una partida en grupo.' },
  consonant: {
    en: 'Asks for one consonant. A vowel, a digit, a mark or several letters are invalid.',
    es: 'Pide una consonante. No vale una vocal, una cifra, un signo ni varias letras.',
  },
  vowel: {
    en: 'Asks for one vowel. Anything else is invalid.',
    es: 'Pide una vocal. No vale ninguna otra cosa.',
  },
  solve: {
    en: 'Tries the whole phrase, in any letter case. There is one try: right or wrong, it ends the game, and it is answered with +Ok.',
    es: 'Prueba la frase entera, en mayúsculas o minúsculas. Solo hay una oportunidad: acierte o falle, termina la partida, y se responde con +Ok.',
  },
  quit: {
    en: 'Leaves, in any state. The server closes the connection.',
    es: 'Sale, en cualquier estado. El servidor cierra la conexión.',
  },
  replies: { en: 'Fixed replies', es: 'Respuestas fijas' },
  copyThem: {
    en: 'Copy these texts exactly. Anything more goes on the next line. The words of any other reply are yours: keep them plain, in Spanish or English.',
    es: 'Copia estos textos tal cual. Lo que añadas va en la línea siguiente. El texto de cualquier otra respuesta lo eliges tú: que sea claro, en español o en inglés.',
  },
  answerTo: { en: 'The answer to', es: 'La respuesta a' },
  reply: { en: 'Is', es: 'Es' },
  figures: { en: 'Figures', es: 'Cifras' },
  figure: { en: 'Figure', es: 'Dato' },
  value: { en: 'Value', es: 'Valor' },
  port: { en: 'Port', es: 'Puerto' },
  ceiling: { en: 'Clients connected at once', es: 'Clientes conectados a la vez' },
  messageLimit: { en: 'Characters in a message', es: 'Caracteres de un mensaje' },
  tableSize: { en: 'Players in a group game', es: 'Jugadores de una partida en grupo' },
  consonantPoints: {
    en: 'Points for each occurrence of a consonant, in a group game',
    es: 'Puntos por cada aparición de una consonante, en grupo',
  },
  vowelCost: { en: 'Price of a vowel, in a group game', es: 'Precio de una vocal, en grupo' },
  game: { en: 'The game', es: 'El juego' },
  proverbs: {
    en: 'In each game the server picks a Spanish proverb from a list of its own, for the players to guess. Have several, some with a comma.',
    es: 'En cada partida el servidor elige un refrán de una lista propia, que hay que adivinar. Pon varios, alguno con coma.',
  },
  panel: {
    en: 'The panel shows “-” for each hidden letter. Spaces and punctuation are visible from the start.',
    es: 'El panel muestra «-» por cada letra oculta. Los espacios y los signos de puntuación se ven desde el principio.',
  },
  reveals: {
    en: 'A letter is revealed wherever it occurs, capitals included, and stays so. Hit or miss, the answer is +Ok. and carries the panel.',
    es: 'Una letra se descubre en todas sus apariciones, también en mayúscula, y así se queda. Acierte o falle, la respuesta es +Ok. y lleva el panel.',
  },
  required: {
    en: 'Only a client that has logged in may play, and only in one game at a time. A move outside a game is refused. After a game, it may ask for another, which starts afresh.',
    es: 'Solo juega un cliente que haya entrado, y en una sola partida a la vez. Se rechaza una jugada fuera de partida. Al terminar puede pedir otra, que empieza de cero.',
  },
  soloGame: { en: 'Individual game', es: 'Partida individual' },
  soloStart: {
    en: 'PARTIDA-INDIVIDUAL is answered with the panel of a new phrase. Vowels are free in this game.',
    es: 'PARTIDA-INDIVIDUAL se responde con el panel de una frase nueva. En esta partida las vocales son gratis.',
  },
  attempts: {
    en: 'Each letter that is played is an attempt. The right phrase earns the points of this table, and a wrong one earns none.',
    es: 'Cada letra jugada es un intento. La frase correcta da los puntos de esta tabla, y una errónea no da ninguno.',
  },
  statistics: {
    en: 'After either ending, the answer gives the user’s phrases solved, phrases failed and total score since registering, each number with its name. They belong to the account, not to the connection.',
    es: 'Tras cualquiera de los dos finales, la respuesta da las frases acertadas, las falladas y la puntuación total del usuario desde que se registró, cada número con su nombre. Son de la cuenta, no de la conexión.',
  },
  attemptsHead: { en: 'Attempts', es: 'Intentos' },
  points: { en: 'Points', es: 'Puntos' },
  band: { en: '{from} to {to}', es: 'De {from} a {to}' },
  lastBand: { en: '{from} or more', es: '{from} o más' },
  groupGame: { en: 'Group game', es: 'Partida en grupo' },
  waits: {
    en: 'A player who sends PARTIDA-GRUPO is told to wait until there are {size}. One who leaves or drops meanwhile is not seated. Several tables may play at once.',
    es: 'A quien envía PARTIDA-GRUPO se le dice que espere hasta que sean {size}. No se sienta a quien sale o se desconecta mientras tanto. Puede haber varias mesas a la vez.',
  },
  starts: {
    en: 'When the table is full, every player is told that the game starts, with the same panel. All start with no points, and turns go round in a fixed order.',
    es: 'Al completarse la mesa se dice a todos que empieza la partida, con el mismo panel. Todos empiezan sin puntos, y el turno rota en un orden fijo.',
  },
  turns: {
    en: 'A move out of turn is refused, with no effect. A hit keeps the turn, and a miss, of consonant or vowel, passes it.',
    es: 'Una jugada fuera de turno se rechaza, sin efecto. Un acierto conserva el turno, y un fallo, de consonante o de vocal, lo pasa.',
  },
  earns: {
    en: 'A consonant earns {points|# point|# points} for each place that it reveals.',
    es: 'Una consonante da {points|# punto|# puntos} por cada hueco que descubre.',
  },
  costs: {
    en: 'A vowel costs {cost|# point|# points}, however often it occurs, and also if it misses. It is refused to a player who has fewer.',
    es: 'Una vocal cuesta {cost|# punto|# puntos}, aparezca las veces que aparezca, y también si falla. Se rechaza a quien tenga menos.',
  },
  free: { en: 'Vowels are free, and earn nothing.', es: 'Las vocales son gratis, y no dan puntos.' },
  broadcasts: {
    en: 'The other players are told of each move, with the panel. Say too how many points its player has, and whose turn it is.',
    es: 'Se informa de cada jugada a los demás, con el panel. Di también cuántos puntos tiene quien ha jugado, y de quién es el turno.',
  },
  ends: {
    en: 'RESOLVER ends the game for all, and each is sent every player’s score and the winner’s name. On a wrong phrase its player is left with no points, and the highest score among the others wins.',
    es: 'RESOLVER termina la partida para todos, y cada uno recibe la puntuación de todos y el nombre del ganador. Si la frase es errónea, quien la envió se queda sin puntos, y gana la mayor puntuación de los demás.',
  },
  leaves: {
    en: 'When a player leaves or drops, the others are told and play on, with the same panel and points. If it was that player’s turn, it passes. A lone player may finish the panel.',
    es: 'Si un jugador sale o se desconecta, se avisa a los demás, que siguen con el mismo panel y sus puntos. Si tenía el turno, lo pasa. Quien se queda solo puede terminar el panel.',
  },
  clients: { en: 'Many clients', es: 'Varios clientes' },
  atOnce: {
    en: 'The server serves {ceiling} clients at once, and refuses one more. A place is freed however a client goes: with SALIR, by closing, or by a broken connection.',
    es: 'El servidor atiende a {ceiling} clientes a la vez, y rechaza a uno más. La plaza se libera se vaya como se vaya el cliente: con SALIR, cerrando o por un corte de la conexión.',
  },
  independent: {
    en: 'A client that is idle, stops in mid-message or never reads holds up no other.',
    es: 'Un cliente inactivo, que deja un mensaje a medias o que nunca lee no frena a los demás.',
  },
  isolated: { en: 'No client is sent another’s password.', es: 'Nadie recibe la clave de otro.' },
  isolatedGames: {
    en: 'No client is sent another’s password, or anything of a game that it is not in.',
    es: 'Nadie recibe la clave de otro, ni nada de una partida en la que no está.',
  },
  races: {
    en: 'Requests that come in the same instant are carried out as if one after another: of many who ask for one name, only one gets it.',
    es: 'Las peticiones que llegan en el mismo instante se atienden como si llegaran una tras otra: de muchos que piden un mismo nombre, solo uno lo obtiene.',
  },
  survives: {
    en: 'Nothing brings the server down: not an empty or huge message, bytes that are not text, or a client that vanishes.',
    es: 'Nada tumba al servidor: ni un mensaje vacío o enorme, ni bytes que no son texto, ni un cliente que desaparece.',
  },
  settled: { en: 'Settled points', es: 'Puntos decididos' },
  prevail: {
    en: 'Where this section differs from the rest of the page, it rules.',
    es: 'Donde esta sección difiera del resto de la página, manda esta sección.',
  },
  allowed: { en: 'Right', es: 'Correcto' },
  forbidden: { en: 'Loses points', es: 'Resta puntos' },
  open: { en: 'What you decide', es: 'Lo que decides tú' },
  yourChoice: {
    en: 'Either way earns full marks, as long as the server always does the same.',
    es: 'Cualquier opción obtiene todos los puntos, si el servidor hace siempre lo mismo.',
  },
  caution: {
    en: 'Do not follow the reference server in this, which loses points: {reading}',
    es: 'No imites al servidor de referencia en esto, que resta puntos: {reading}',
  },
});
