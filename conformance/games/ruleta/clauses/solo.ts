import { defineClauses } from './define-clauses.js';

export const SOLO_CLAUSES = defineClauses({
  'solo.start': {
    weight: 2,
    must: {
      en: 'answer PARTIDA-INDIVIDUAL with a panel: - for each letter, spaces kept',
      es: 'responder a PARTIDA-INDIVIDUAL con un panel: - por cada letra y los espacios a la vista',
    },
    hint: {
      en: 'PARTIDA-INDIVIDUAL is not recognised, or the panel is not built as one - for each letter of the phrase.',
      es: 'PARTIDA-INDIVIDUAL no se reconoce, o el panel no se construye con un - por cada letra de la frase.',
    },
  },
  'solo.punctuation': {
    weight: 1,
    must: {
      en: 'show punctuation from the start',
      es: 'mostrar los signos de puntuación desde el principio',
    },
    hint: {
      en: 'Everything but spaces is hidden: hide letters only.',
      es: 'Se oculta todo menos los espacios: oculta solo las letras.',
    },
  },
  'solo.hit': {
    weight: 2.5,
    must: {
      en: 'reveal every occurrence of the letter, nothing else, and keep what was revealed',
      es: 'descubrir todas las apariciones de la letra, nada más, y conservar lo descubierto',
    },
    hint: {
      en: 'The loop over the phrase stops early, compares case, or starts from a new panel.',
      es: 'El bucle sobre la frase termina antes, distingue mayúsculas o parte de un panel nuevo.',
    },
  },
  'solo.miss': {
    weight: 1.5,
    must: {
      en: 'not announce a hit on a miss, and show the panel unchanged',
      es: 'responder a un fallo sin anunciar acierto y con el panel sin cambios',
    },
    hint: {
      en: 'The branch for a miss sends another text, or leaves the panel out.',
      es: 'La rama del fallo envía otro texto, o no incluye el panel.',
    },
  },
  'solo.invalid-letter': {
    weight: 1.5,
    must: {
      en: 'refuse a vowel as CONSONANTE, a consonant as VOCAL, and non-letters',
      es: 'rechazar una vocal como CONSONANTE, una consonante como VOCAL y lo que no sea letra',
    },
    hint: {
      en: 'The letter is not validated before it is looked up.',
      es: 'La letra no se valida antes de buscarla.',
    },
  },
  'solo.solve': {
    weight: 2,
    must: {
      en: 'congratulate the right phrase and end the game',
      es: 'felicitar por la frase correcta y terminar la partida',
    },
    hint: {
      en: 'Only the first word is read, the line ending is compared too, or the game is not cleared.',
      es: 'Solo se lee la primera palabra, se compara también el fin de línea o no se cierra la partida.',
    },
  },
  'solo.solve-case': {
    weight: 1,
    must: {
      en: 'take the phrase in either letter case',
      es: 'aceptar la frase en mayúsculas y en minúsculas',
    },
    hint: {
      en: 'The comparison minds case: use equalsIgnoreCase or strcasecmp.',
      es: 'La comparación distingue mayúsculas: usa equalsIgnoreCase o strcasecmp.',
    },
  },
  'solo.solve-wrong': {
    weight: 1.5,
    must: {
      en: 'count any other phrase as lost and end the game: there is one try',
      es: 'dar por perdida cualquier otra frase y terminar la partida: solo hay un intento',
    },
    hint: {
      en: 'The phrase is not compared whole, or the game is not cleared after a loss.',
      es: 'La frase no se compara entera, o no se cierra la partida al perder.',
    },
  },
  'solo.score': {
    weight: 3,
    must: {
      en: 'give the points of the band that the attempts fall in, and none for a loss',
      es: 'dar los puntos del tramo que corresponde a los intentos, y ninguno al perder',
    },
    hint: {
      en: 'A bound uses < for <= or the reverse, or some attempts are not counted.',
      es: 'Un límite usa < en vez de <= o al revés, o hay intentos que no se cuentan.',
    },
  },
  'solo.stats': {
    weight: 2,
    must: {
      en: 'show wins, losses and total since registration, after either ending, across connections',
      es: 'mostrar aciertos, fallos y puntuación desde el registro, al ganar y al perder, entre conexiones',
    },
    hint: {
      en: 'The counters are not sent in both endings, or live in the connection and not in the account.',
      es: 'Los contadores no se envían en los dos finales, o viven en la conexión y no en la cuenta.',
    },
  },
  'solo.replay': {
    weight: 1,
    must: {
      en: 'let the player start another game, with nothing left over',
      es: 'permitir otra partida, sin restos de la anterior',
    },
    hint: {
      en: 'The panel, the used letters or the attempts are not reset for a new game.',
      es: 'El panel, las letras usadas o los intentos no se reinician en la partida nueva.',
    },
  },
  'solo.no-game': {
    weight: 1,
    must: { en: 'refuse moves outside a game', es: 'rechazar las jugadas fuera de una partida' },
    hint: {
      en: 'A move is carried out without checking that a game is on.',
      es: 'Se atiende la jugada sin comprobar que hay una partida en curso.',
    },
  },
});
