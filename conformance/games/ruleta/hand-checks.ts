// The lines of the statement's rubric that no connection shows.
import { defineText, defineTexts, type Message } from '../../kit/engine.js';

const texts = defineTexts('ruleta.handCheck', {
  structure: { en: 'Clear and well organised', es: 'Claridad y organización' },
  legibility: {
    en: 'Legible: names, comments, indentation',
    es: 'Legibilidad: nombres, comentarios, sangrado',
  },
  errors: { en: 'Handles errors, and closes its sockets', es: 'Manejo de errores y cierre de sockets' },
  building: { en: 'Says how to build and run it', es: 'Instrucciones de compilación y ejecución' },
  flow: { en: 'Explains each command and its flow', es: 'Explicación de cada comando y su flujo' },
  functions: { en: 'Describes the main functions', es: 'Descripción de las funciones principales' },
  examples: { en: 'A manual with examples of each mode', es: 'Manual con ejemplos de cada modo' },
  threads: { en: 'The server uses threads', es: 'El servidor usa hilos' },
  arguments: { en: 'The client takes an IP as its argument', es: 'El cliente recibe una IP como argumento' },
  uploadName: {
    en: 'It is named Surname1Surname2_Name_PSP_UD3_P2.zip',
    es: 'Se llama Apellido1Apellido2_Nombre_PSP_UD3_P2.zip',
  },
});

/** As sentences, so that an edition's own commands take their place. */
function terms(...words: string[]): Message[] {
  return words.map((word) => defineText(`ruleta.handTerm.${word}`, { en: word, es: word }));
}

const MODES = terms('PARTIDA-INDIVIDUAL', 'PARTIDA-GRUPO');
const COMMANDS = [
  ...terms('REGISTRO', 'USUARIO', 'PASSWORD'),
  ...MODES,
  ...terms('CONSONANTE', 'VOCAL', 'RESOLVER', 'SALIR'),
];

export const HAND_CHECKS = [
  { part: 'quality', search: 'structure', title: texts.structure() },
  { part: 'quality', search: 'legibility', title: texts.legibility() },
  { part: 'quality', search: 'errors', title: texts.errors() },
  { part: 'docs', search: 'building', title: texts.building() },
  { part: 'docs', search: 'flow', title: texts.flow(), terms: COMMANDS },
  { part: 'docs', search: 'functions', title: texts.functions() },
  { part: 'docs', search: 'examples', title: texts.examples(), terms: MODES },
  { search: 'threads', title: texts.threads() },
  { search: 'arguments', title: texts.arguments() },
  { search: 'uploadName', title: texts.uploadName(), terms: terms('_PSP_UD3_P2.zip') },
] as const;
