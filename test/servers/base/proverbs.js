// Traditional Spanish proverbs.

export const PUNCTUATED_PROVERBS = [
  'Perro ladrador, poco mordedor',
  'A mal tiempo, buena cara',
  'En casa del herrero, cuchillo de palo',
  'A palabras necias, orejas sordas',
];

export const FEW_PROVERBS = [
  ...PUNCTUATED_PROVERBS.slice(0, 3),
  'Más vale tarde que nunca',
  'En boca cerrada no entran moscas',
];

export const ACCENTED_PROVERBS = [
  'Año de nieves, año de bienes',
  'Más vale maña que fuerza',
  'Ojos que no ven, corazón que no siente',
  'El que mucho abarca, poco aprieta',
  'No hay mal que por bien no venga',
];
