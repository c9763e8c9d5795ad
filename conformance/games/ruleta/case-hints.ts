import { defineTexts, type Message } from '../../kit/engine.js';

/** The likely cause of a failure, for the cases where their clause's usual one would mislead. */
const hints = defineTexts('ruleta.case-hint', {
  overwrites: {
    en: 'The password is stored before the name is found to be taken.',
    es: 'La clave se guarda antes de comprobar que el nombre ya existe.',
  },
  staleEntry: {
    en: 'An entry stays in the list of clients or players after its game or its connection has ended.',
    es: 'Queda una entrada en la lista de clientes o jugadores tras acabar su partida o su conexión.',
  },
  staysLoggedIn: {
    en: 'The account is still marked as logged in after SALIR.',
    es: 'La cuenta sigue marcada como conectada tras SALIR.',
  },
  lossPaid: {
    en: 'The points are added before the phrase is compared, or in both branches.',
    es: 'Los puntos se suman antes de comparar la frase, o en las dos ramas.',
  },
  total: {
    en: 'The total is not sent, or is assigned where it should be added to.',
    es: 'El total no se envía, o se asigna en lugar de sumarse.',
  },
  statsPerConnection: {
    en: 'The counters live in the connection, not in the account.',
    es: 'Los contadores están en la conexión, no en la cuenta.',
  },
  sharedStats: {
    en: 'The counters are static or global, not one set for each account.',
    es: 'Los contadores son estáticos o globales, no propios de cada cuenta.',
  },
  notCleared: {
    en: 'This ending does not mark the game as over.',
    es: 'Este final no marca la partida como terminada.',
  },
  notWhole: {
    en: 'The phrase is compared with startsWith, contains or strncmp, not whole.',
    es: 'La frase se compara con startsWith, contains o strncmp, no entera.',
  },
  rightPhrase: {
    en: 'Only the first word is read, or the line ending is compared too.',
    es: 'Solo se lee la primera palabra, o se compara también el fin de línea.',
  },
  notBroadcast: {
    en: 'The message is not sent to every seat of the table.',
    es: 'El mensaje no se envía a todos los jugadores de la mesa.',
  },
  sharedPanel: {
    en: 'The group game builds its panel with code of its own: share the individual game’s.',
    es: 'La partida en grupo construye el panel con código propio: reutiliza el de la individual.',
  },
  letterKind: {
    en: 'The group game does not check that the letter is a consonant.',
    es: 'La partida en grupo no comprueba que la letra sea una consonante.',
  },
  seatIndex: {
    en: 'The points are kept in a list by seat, and the index or the bound of a loop is off.',
    es: 'Los puntos se guardan en una lista por sitio, y falla el índice o el límite de un bucle.',
  },
  chargedFirst: {
    en: 'The price is taken before the turn is checked.',
    es: 'El precio se descuenta antes de comprobar el turno.',
  },
  countedApart: {
    en: 'The occurrences are counted with another comparison than the one that reveals them.',
    es: 'Las apariciones se cuentan con una comparación distinta de la que las descubre.',
  },
  leaving: {
    en: 'SALIR ends the whole game, removes the wrong seat, or leaves the turn pointing at the empty one.',
    es: 'SALIR termina toda la partida, quita a otro jugador o deja el turno en el sitio vacío.',
  },
});

const BY_CASE: readonly (readonly [RegExp, keyof typeof hints])[] = [
  [/^register\.duplicate\/(?:keeps-first|second)-password/, 'overwrites'],
  [
    /\/(?:next-client-starts-clean|one-answer|after-a-dropped-connection|after-another-(?:left|dropped))$/,
    'staleEntry',
  ],
  [/\/can-come-back$/, 'staysLoggedIn'],
  [/\/loss-gives-none$/, 'lossPaid'],
  [/^solo\.stats\/total-/, 'total'],
  [/\/across-connections$/, 'statsPerConnection'],
  [/\/of-each-user$/, 'sharedStats'],
  [/\/(?:ends-the-game|one-try)$/, 'notCleared'],
  [/\/(?:last-word-missing|word-added|last-letter-changed)$/, 'notWhole'],
  [/\.solve\/right-phrase$/, 'rightPhrase'],
  [/\/(?:all-told|others-are-told)$/, 'notBroadcast'],
  [/\/true-panel$/, 'sharedPanel'],
  [/^group\.vowel-funds\/vowel-as-consonant$/, 'letterKind'],
  [/\/(?:every-seat|zeroes-any-seat|points-follow-their-player)$/, 'seatIndex'],
  [/\/refused-vowel-is-free$/, 'chargedFirst'],
  [/\/capital-initial$/, 'countedApart'],
  [/^group\.leave\//, 'leaving'],
];

export function hintFor(caseId: string): Message | undefined {
  const [, name] = BY_CASE.find(([pattern]) => pattern.test(caseId)) ?? [];
  return name && hints[name]();
}
