import { defineClauses } from './define-clauses.js';

export const PROTOCOL_CLAUSES = defineClauses({
  'connection.port': {
    weight: 0.5,
    must: { en: 'listen on the port of the statement', es: 'escuchar en el puerto del enunciado' },
    hint: {
      en: 'The port passed to bind or ServerSocket is another one.',
      es: 'El puerto que se pasa a bind o a ServerSocket es otro.',
    },
  },
  'connection.greeting': {
    weight: 1,
    must: { en: 'greet each new connection', es: 'saludar a cada conexión nueva' },
    hint: {
      en: 'Nothing is sent after accept, or the output is not flushed.',
      es: 'No se envía nada tras accept, o no se vacía la salida (flush).',
    },
  },
  'reply.prefix': {
    weight: 2,
    must: {
      en: 'open every answer with +Ok. when it accepts and -Err. when it refuses',
      es: 'empezar cada respuesta por +Ok. si acepta y por -Err. si rechaza',
    },
    hint: {
      en: 'Prefixes are typed by hand in each message: add them in one helper.',
      es: 'Los prefijos se escriben a mano en cada mensaje: añádelos en una sola función.',
    },
  },
  'reply.wording': {
    weight: 2,
    must: { en: 'use the fixed texts of the statement', es: 'usar los textos fijos del enunciado' },
    hint: {
      en: 'The text was reworded: copy it from the statement.',
      es: 'El texto está redactado de otra forma: cópialo del enunciado.',
    },
  },
  'command.spelling': {
    weight: 1.5,
    must: {
      en: 'accept the command names of the statement',
      es: 'aceptar los nombres de comando del enunciado',
    },
    hint: {
      en: 'The command is compared with another spelling, or is not implemented.',
      es: 'El comando se compara con otro nombre, o no está implementado.',
    },
  },
  'command.unknown': {
    weight: 1.5,
    must: {
      en: 'refuse anything else, in every state, and keep serving',
      es: 'rechazar cualquier otro mensaje, en todos los estados, y seguir atendiendo',
    },
    hint: {
      en: 'The dispatch has no default branch in this state, or compares only the start of the name.',
      es: 'En este estado falta la rama por defecto, o solo se compara el principio del nombre.',
    },
  },
  'command.malformed': {
    weight: 1,
    must: {
      en: 'refuse a command whose arguments are missing',
      es: 'rechazar un comando al que le faltan argumentos',
    },
    hint: {
      en: 'The arguments are used without checking how many there are.',
      es: 'Se usan los argumentos sin comprobar cuántos hay.',
    },
  },
  'register.new': {
    weight: 1.5,
    must: {
      en: 'create an account that can then log in',
      es: 'crear una cuenta con la que después se pueda entrar',
    },
    hint: {
      en: 'The account is not stored where the login looks, or is stored with its line ending.',
      es: 'La cuenta no se guarda donde se busca al entrar, o se guarda con el fin de línea.',
    },
  },
  'register.duplicate': {
    weight: 1.5,
    must: {
      en: 'refuse a name that is taken, and keep its first password',
      es: 'rechazar un nombre ya usado y conservar su primera clave',
    },
    hint: {
      en: 'The name is not looked up before the account is stored.',
      es: 'No se busca el nombre antes de guardar la cuenta.',
    },
  },
  'login.user': {
    weight: 1,
    must: {
      en: 'accept a known name and refuse an unknown one',
      es: 'aceptar un nombre conocido y rechazar uno desconocido',
    },
    hint: {
      en: 'The name is not compared whole with the registered ones.',
      es: 'El nombre no se compara entero con los registrados.',
    },
  },
  'login.password': {
    weight: 3,
    must: {
      en: 'accept the right password and refuse any other',
      es: 'aceptar la clave correcta y rechazar cualquier otra',
    },
    hint: {
      en: 'The password is not compared whole with that user’s own.',
      es: 'La clave no se compara entera con la de ese usuario.',
    },
  },
  'login.order': {
    weight: 0.5,
    must: {
      en: 'refuse PASSWORD with no accepted USUARIO before it',
      es: 'rechazar PASSWORD si antes no se ha aceptado USUARIO',
    },
    hint: {
      en: 'The pending user is not checked, or is shared between connections.',
      es: 'No se comprueba el usuario pendiente, o se comparte entre conexiones.',
    },
  },
  'login.required': {
    weight: 2.5,
    must: {
      en: 'refuse play to a connection that has not logged in, whoever else has',
      es: 'impedir jugar a una conexión sin identificar, aunque otras lo estén',
    },
    hint: {
      en: 'The logged-in flag is not checked, or is one variable for all connections.',
      es: 'No se comprueba si hay sesión, o es una sola variable para todas las conexiones.',
    },
  },
  'message.limit': {
    weight: 1,
    must: {
      en: 'handle a message as long as the limit, whole',
      es: 'atender entero un mensaje de la longitud máxima',
    },
    hint: {
      en: 'The buffer is too small, or the length check is off by one.',
      es: 'El búfer es demasiado pequeño, o la comprobación de longitud falla por uno.',
    },
  },
  'message.overflow': {
    weight: 1,
    must: {
      en: 'stay in step after a longer message, and never run its tail as a command',
      es: 'seguir en orden tras un mensaje más largo y no ejecutar nunca su final como comando',
    },
    hint: {
      en: 'What does not fit the buffer is read as a new message: drop it up to its end.',
      es: 'Lo que no cabe en el búfer se lee como otro mensaje: descártalo hasta su final.',
    },
  },
  'quit.anytime': {
    weight: 1,
    must: {
      en: 'stop serving the connection on SALIR, in every state',
      es: 'dejar de atender la conexión con SALIR, en todos los estados',
    },
    hint: {
      en: 'SALIR is checked in some states only, or the session is not cleared.',
      es: 'SALIR solo se comprueba en algunos estados, o no se limpia la sesión.',
    },
  },
});
