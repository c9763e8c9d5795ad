import type { Course } from '../../../protocol/pong/rules.js';
import { BridgeClient } from './bridge-client.js';
import { Editor } from './editor.js';
import { GameScreen } from './game.js';
import { Keyboard } from './keyboard.js';
import { listLevels, listSaves, wireScores } from './lists.js';
import type { Choice, News, Preferences, Welcome } from './messages.js';
import { OptionsScreen } from './options.js';
import {
  type Ask,
  currentScreen,
  element,
  field,
  ignoreSecondClicks,
  moveFocus,
  report,
  type ScreenName,
  show,
  showNotice,
  ticked,
} from './screens.js';
import { Sounds } from './sounds.js';

/** Where a choice was made, and so where it is corrected. */
const FORMS: Partial<Record<Choice['mode'], ScreenName>> = {
  host: 'host',
  join: 'join',
  saved: 'saves',
  levels: 'editor',
};
const MENU_COLUMN = 5;
const OFFERED_SEEDS = 100_000;

/** Takes the person from screen to screen. The game itself runs in the local process. */
class Page {
  private readonly ask: Ask = (question) => this.bridge.ask(question);
  private readonly preferences: Preferences;
  private readonly sounds: Sounds;
  private readonly keyboard: Keyboard;
  private readonly editor: Editor;
  private readonly options: OptionsScreen;
  private choice: Choice = { mode: 'two' };
  private round = 0;
  private game: GameScreen | undefined;

  constructor(
    private readonly bridge: BridgeClient,
    { preferences, joinAtOnce }: Welcome,
  ) {
    show('menu');
    this.preferences = preferences;
    this.sounds = new Sounds(preferences.sound, preferences.volume);
    this.keyboard = new Keyboard(preferences.keys, (directions) => bridge.send({ do: 'steer', directions }));
    this.editor = new Editor(this.ask);
    this.options = new OptionsScreen(this.ask);
    wireScores(this.ask);
    addEventListener('keydown', (event) => this.onKey(event));
    addEventListener('click', (event) => this.onClick(event));
    addEventListener('submit', (event) => {
      event.preventDefault();
      this.submit(currentScreen());
    });
    addEventListener('blur', () => this.pause(true));
    this.setSound(preferences.sound);
    if (joinAtOnce) this.submit('join');
  }

  private get course(): Course | undefined {
    return this.choice.mode === 'levels' ? this.choice.course : undefined;
  }

  hear(news: News): void {
    if (news.round !== this.round) return;
    if (news.is === 'tick') this.game?.see(news.snapshot);
    else if (news.is === 'begun') this.begin(news);
    else if (news.is === 'ended') this.end(news);
    else if (news.is === 'refused') {
      const form = FORMS[this.choice.mode] ?? 'menu';
      show(form);
      report(form, { problem: news.title });
    } else {
      // A rematch must be where the guest found this game, though any free port was asked for.
      if (this.choice.mode === 'host') this.choice = { ...this.choice, port: String(news.port) };
      showNotice(news.title, news.lines, { readdress: this.choice.mode === 'join' });
    }
  }

  private begin({ layout, lines, course }: Extract<News, { is: 'begun' }>): void {
    const isResumed = this.choice.mode === 'saved';
    if (course) this.choice = { mode: 'levels', course };
    element('game').dataset.mode = this.choice.mode;
    element('paused').hidden = true;
    element('save').hidden = !course;
    element('stop-trying').hidden = isResumed || course?.kind !== 'own';
    this.game = new GameScreen(layout, lines, this.preferences, this.options.pictures, this.sounds);
    this.keyboard.report();
    if (isResumed) this.pause(true);
  }

  private end({ title, lines, isCleared = false }: Extract<News, { is: 'ended' }>): void {
    const kind = this.course?.kind;
    const send = kind === 'campaign' || kind === 'random';
    element('sending').hidden = !send;
    const readdress = this.choice.mode === 'join';
    showNotice(title, lines, {
      again: true,
      next: isCleared && kind === 'random',
      send,
      readdress,
      edit: kind === 'own',
    });
  }

  private start(choice: Choice): void {
    this.choice = choice;
    element('sending').hidden = true;
    this.bridge.send({ do: 'start', round: ++this.round, choice });
  }

  private play(course: Course): void {
    this.start({ mode: 'levels', course });
  }

  private submit(form: ScreenName): void {
    if (form === 'join') this.start({ mode: 'join', address: field('address').value, isRematch: false });
    if (form === 'host')
      this.start({ mode: 'host', port: field('port').value, network: field('network').checked });
    if (form === 'random') {
      const difficulty = Number(ticked('difficulty')) as Extract<Course, { kind: 'random' }>['difficulty'];
      this.play({ kind: 'random', seed: field('seed').valueAsNumber, difficulty });
    }
  }

  /** Ends any game. */
  private go(screen: ScreenName): void {
    // The form must not go on showing options that were not saved.
    if (currentScreen() === 'options' && this.options.isChanged) location.reload();
    this.round++;
    this.bridge.send({ do: 'leave' });
    show(screen);
    if (screen === 'saves') void listSaves(this.ask, (name) => this.start({ mode: 'saved', name }));
    if (screen === 'open') void listLevels(this.ask, (name) => void this.editor.open(name));
    if (screen === 'random') field('seed').valueAsNumber = Math.floor(Math.random() * OFFERED_SEEDS);
  }

  /** A game with someone on another machine cannot wait. */
  private pause(paused: boolean): void {
    if (currentScreen() !== 'game' || ['host', 'join'].includes(this.choice.mode)) return;
    element('paused').hidden = !paused;
    element(paused ? 'resume' : 'game').focus();
    report('game', {});
    this.bridge.send({ do: 'pause', paused });
  }

  private setSound(isOn: boolean): void {
    this.sounds.isOn = isOn;
    element('sound').ariaChecked = String(isOn);
  }

  private onClick({ target }: MouseEvent): void {
    const button = target instanceof Element ? target.closest('button') : null;
    const { screen, level } = button?.dataset ?? {};
    const { choice, course } = this;
    if (screen) this.go(screen as ScreenName);
    else if (level) this.start({ mode: 'computer', level: Number(level) });
    else if (button?.id === 'two') this.start({ mode: 'two' });
    else if (button?.id === 'campaign') this.play({ kind: 'campaign' });
    else if (button?.id === 'try') this.play({ kind: 'own', wall: this.editor.wall });
    else if (button?.id === 'next' && course?.kind === 'random')
      this.play({ ...course, seed: (course.seed + 1) >>> 0 });
    else if (button?.id === 'again')
      this.start(choice.mode === 'join' ? { ...choice, isRematch: true } : choice);
    else if (button?.id === 'resume') this.pause(false);
    else if (button?.id === 'save') void this.ask({ ask: 'save' }).then((answer) => report('game', answer));
    else if (button?.id === 'sound') this.setSound(!this.sounds.isOn);
    if (currentScreen() === 'game' && element('paused').hidden) element('game').focus();
    this.sounds.wake();
  }

  private onKey(event: KeyboardEvent): void {
    const screen = currentScreen();
    if (event.altKey || screen === 'lost') return;
    const isTyping =
      event.target instanceof Element && event.target.matches('[type=text], [type=number], select');
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (screen !== 'editor' || isTyping || !['z', 'y'].includes(key)) return;
      if (key === 'y' || event.shiftKey) this.editor.redo();
      else this.editor.undo();
    } else if (screen === 'game' && element('paused').hidden && this.keyboard.press(event))
      event.preventDefault();
    // A key that is still held from the last screen must not run through this one.
    else if (event.repeat && (!isTyping || key === 'enter')) {
      if (!['arrowleft', 'arrowright', 'tab'].includes(key)) event.preventDefault();
    } else if (key === 'escape') this.escape();
    else if (key === 'm' && !isTyping) this.setSound(!this.sounds.isOn);
    else if (key === ' ' && screen === 'game') {
      event.preventDefault();
      this.pause(element('paused').hidden === true);
    } else this.onArrow(event);
    this.sounds.wake();
  }

  /** One slip of a finger must not end a long game of levels. */
  private escape(): void {
    const isPlaying = currentScreen() === 'game';
    if (currentScreen() === 'open' || (isPlaying && !element('stop-trying').hidden)) this.go('editor');
    else if (isPlaying && this.course && element('paused').hidden) this.pause(true);
    else this.go('menu');
  }

  private onArrow(event: KeyboardEvent): void {
    const across = currentScreen() === 'menu' ? MENU_COLUMN : 0;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      ArrowRight: across,
      ArrowLeft: -across,
    };
    const step = steps[event.key];
    if (!step || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    moveFocus(step);
  }
}

ignoreSecondClicks();
// Reloading with no program behind the page would leave only the browser's own error.
for (const button of document.querySelectorAll<HTMLElement>('[data-reload]'))
  button.onclick = () =>
    fetch('').then(
      () => location.reload(),
      () => {},
    );

let page: Page | undefined;
const bridge: BridgeClient = new BridgeClient({
  onWelcome(welcome) {
    page = new Page(bridge, welcome);
  },
  onNews: (news) => page?.hear(news),
  onLost: show,
});
