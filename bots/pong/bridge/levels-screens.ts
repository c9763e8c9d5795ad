import { type ComponentChild, h } from 'preact';
import { DIFFICULTIES, SCORES_PORT, SEEDS } from '../../../protocol/pong/figures.js';
import { FASTEST, GRID, LONGEST_NAME } from '../../../protocol/pong/rules.js';
import { defineTexts } from '../../../text/messages.js';
import { LONGEST_LEVEL_NAME } from '../files/player-files.js';
import { back, choice, input, report, row, screen, type Tell, textField } from './parts.js';

const texts = defineTexts('pong.levelsPage', {
  campaign: { en: 'Levels', es: 'Niveles' },
  campaignHint: { en: 'Ten walls of bricks, and three lives', es: 'Diez muros de ladrillos y tres vidas' },
  saves: { en: 'Saved games', es: 'Partidas guardadas' },
  savesHint: { en: 'Go on where you left off', es: 'Sigue donde lo dejaste' },
  random: { en: 'Random level', es: 'Nivel aleatorio' },
  randomHint: { en: 'From a seed and a difficulty', es: 'Con una semilla y una dificultad' },
  editor: { en: 'Level editor', es: 'Editor de niveles' },
  editorHint: { en: 'Draw your own, and try it', es: 'Dibuja el tuyo y pruébalo' },
  scores: { en: 'Online scores', es: 'Puntuaciones en línea' },
  scoresHint: { en: 'A server’s best games', es: 'Las mejores partidas de un servidor' },
  delete: { en: 'Delete', es: 'Borrar' },
  sure: { en: 'Delete this saved game?', es: '¿Borrar esta partida guardada?' },
  seed: { en: 'Seed: the same one gives the same level', es: 'Semilla: la misma da el mismo nivel' },
  difficulty: { en: 'Difficulty', es: 'Dificultad' },
  play: { en: 'Play', es: 'Jugar' },
  server: { en: 'Score server', es: 'Servidor de puntuaciones' },
  show: { en: 'Show the table', es: 'Ver la tabla' },
  name: { en: 'Your name', es: 'Tu nombre' },
  send: { en: 'Send my score', es: 'Enviar mi puntuación' },
  asking: { en: 'Asking the server…', es: 'Preguntando al servidor…' },
  table: { en: 'Table', es: 'Tabla' },
  randomTable: {
    en: 'Random levels, difficulty {difficulty}',
    es: 'Niveles aleatorios, dificultad {difficulty}',
  },
  nobody: { en: 'Nobody is in this table yet.', es: 'Todavía no hay nadie en esta tabla.' },
  player: { en: 'Player', es: 'Jugador' },
  points: { en: 'Points', es: 'Puntos' },
  level: { en: 'Level', es: 'Nivel' },
  time: { en: 'Time', es: 'Tiempo' },
  hits: { en: '{count|# hit|# hits}', es: '{count|# golpe|# golpes}' },
  steel: { en: 'Steel', es: 'Acero' },
  erase: { en: 'Erase', es: 'Goma' },
  undo: { en: 'Undo', es: 'Deshacer' },
  redo: { en: 'Redo', es: 'Rehacer' },
  clear: { en: 'Clear', es: 'Vaciar' },
  speed: { en: 'Ball’s speed', es: 'Velocidad de la pelota' },
  levelName: { en: 'Name', es: 'Nombre' },
  try: { en: 'Try', es: 'Probar' },
  save: { en: 'Save', es: 'Guardar' },
  open: { en: 'Open…', es: 'Abrir…' },
  openTitle: { en: 'Open a level', es: 'Abrir un nivel' },
  toEditor: { en: 'Back to the editor', es: 'Volver al editor' },
  cell: { en: 'Row {row}, column {column}', es: 'Fila {row}, columna {column}' },
});

export function levelsMenu(tell: Tell): ComponentChild[] {
  return (['campaign', 'saves', 'random', 'editor', 'scores'] as const).map((name) =>
    choice(
      name === 'campaign' ? { id: name } : { 'data-screen': name },
      tell(texts[name]()),
      tell(texts[`${name}Hint`]()),
    ),
  );
}

export function toEditor(id: string, tell: Tell): ComponentChild {
  return choice({ id, 'data-screen': 'editor' }, tell(texts.toEditor()));
}

function random(tell: Tell): ComponentChild {
  const radios = DIFFICULTIES.map((value) =>
    h(
      'label',
      { class: 'pill' },
      input({ type: 'radio', name: 'difficulty', value, checked: value === 2 }),
      value,
    ),
  );
  return screen(
    'random',
    h('h2', {}, tell(texts.random())),
    h(
      'form',
      {},
      textField(tell(texts.seed()), { id: 'seed', type: 'number', min: 0, max: SEEDS - 1, required: true }),
      h('fieldset', {}, h('legend', {}, tell(texts.difficulty())), row(radios)),
      row(choice({ type: 'submit', 'data-first': '' }, tell(texts.play())), back(tell)),
    ),
  );
}

function scores(address: string, tell: Tell): ComponentChild {
  const tables = [texts.campaign(), ...DIFFICULTIES.map((difficulty) => texts.randomTable({ difficulty }))];
  const heads = (['player', 'points', 'level', 'time'] as const).map((name) =>
    h('th', {}, tell(texts[name]())),
  );
  const server = { id: 'server', value: address, placeholder: `192.0.2.7:${SCORES_PORT}` };
  return screen(
    'scores',
    h('h2', {}, tell(texts.scores())),
    h(
      'form',
      { id: 'reading', 'data-asking': tell(texts.asking()) },
      row(textField(tell(texts.server()), server), choice({ type: 'submit' }, tell(texts.show()))),
    ),
    h(
      'form',
      { id: 'sending', hidden: true },
      row(
        textField(tell(texts.name()), { id: 'player', maxlength: LONGEST_NAME }),
        choice({ type: 'submit' }, tell(texts.send())),
      ),
    ),
    report('scores'),
    h(
      'div',
      { id: 'tables', hidden: true },
      h(
        'select',
        { id: 'table', 'aria-label': tell(texts.table()) },
        tables.map((name) => h('option', {}, tell(name))),
      ),
      h(
        'div',
        { class: 'list' },
        h('table', {}, h('thead', {}, h('tr', {}, h('th', {}), heads)), h('tbody', { id: 'rows' })),
      ),
      h('p', { id: 'nobody' }, tell(texts.nobody())),
    ),
    back(tell),
  );
}

function editor(tell: Tell): ComponentChild {
  const cells = Array.from({ length: GRID.rows * GRID.columns }, (_, at) => {
    const place = texts.cell({ row: Math.floor(at / GRID.columns) + 1, column: (at % GRID.columns) + 1 });
    return h('button', {
      type: 'button',
      tabindex: at === 0 ? 0 : -1,
      'data-cell': at,
      'aria-label': tell(place),
    });
  });
  const brushes = [
    ...[1, 2, 3].map((count) => [String(count), texts.hits({ count })] as const),
    ['X', texts.steel()] as const,
    ['.', texts.erase()] as const,
  ].map(([value, label]) =>
    h(
      'label',
      { class: 'pill' },
      input({ type: 'radio', name: 'brush', value, checked: value === '1' }),
      h('i', { 'data-brick': value }),
      tell(label),
    ),
  );
  const tool = (name: 'undo' | 'redo' | 'clear'): ComponentChild =>
    h('button', { id: name, class: 'pill', type: 'button' }, tell(texts[name]()));
  return screen(
    'editor',
    h('div', { id: 'sheet' }, h('div', { id: 'grid', 'data-columns': GRID.columns }, cells)),
    h(
      'form',
      {},
      h('h2', {}, tell(texts.editor())),
      row(brushes.slice(0, 3)),
      row(brushes.slice(3)),
      row(tool('undo'), tool('redo'), tool('clear')),
      h(
        'label',
        { class: 'line' },
        tell(texts.speed()),
        input({ id: 'speed', type: 'range', min: 1, max: FASTEST }),
        h('output', { id: 'speed-value' }),
      ),
      h(
        'label',
        { class: 'line' },
        tell(texts.levelName()),
        input({ id: 'level-name', type: 'text', maxlength: LONGEST_LEVEL_NAME }),
      ),
      row(
        choice({ id: 'try' }, tell(texts.try())),
        choice({ type: 'submit' }, tell(texts.save())),
        choice({ 'data-screen': 'open' }, tell(texts.open())),
      ),
      report('editor'),
      back(tell),
    ),
  );
}

export function levelsScreens(scoresAddress: string, tell: Tell): ComponentChild[] {
  const words = { 'data-delete': tell(texts.delete()), 'data-sure': tell(texts.sure()) };
  return [
    screen(
      'saves',
      h('h2', {}, tell(texts.saves())),
      h('div', { id: 'saves-list', class: 'list', ...words }),
      report('saves'),
      back(tell),
    ),
    random(tell),
    scores(scoresAddress, tell),
    editor(tell),
    screen(
      'open',
      h('h2', {}, tell(texts.openTitle())),
      h('div', { id: 'open-list', class: 'list' }),
      report('open'),
      toEditor('unopened', tell),
    ),
  ];
}
