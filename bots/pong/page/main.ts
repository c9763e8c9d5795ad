import { BridgeClient } from './bridge-client.js';
import { GameScreen } from './game.js';
import { Keyboard } from './keyboard.js';
import type { Choice, News, Preferences, Welcome } from './messages.js';
import {
  currentScreen,
  element,
  moveFocus,
  type ScreenName,
  show,
  showNotice,
  showProblem,
} from './screens.js';
import { Sounds } from './sounds.js';

const field = (id: string): HTMLInputElement => element<HTMLInputElement>(id);

/** Takes the person from screen to screen. The game itself runs in the local process. */
class Page {
  private readonly preferences: Preferences;
  private readonly sounds: Sounds;
  private readonly keyboard: Keyboard;
  private choice: Choice = { mode: 'two' };
  private round = 0;
  private game: GameScreen | undefined;

  constructor(
    private readonly bridge: BridgeClient,
    { preferences, joinAtOnce }: Welcome,
  ) {
    this.preferences = preferences;
    this.sounds = new Sounds(preferences.sound, preferences.volume);
    this.keyboard = new Keyboard(preferences.keys, (directions) => bridge.send({ do: 'steer', directions }));
    addEventListener('keydown', (event) => this.onKey(event));
    addEventListener('click', (event) => this.onClick(event));
    addEventListener('submit', (event) => {
      event.preventDefault();
      this.submit(currentScreen());
    });
    addEventListener('blur', () => this.pause(true));
    this.setSound(preferences.sound);
    show('menu');
    if (joinAtOnce) this.submit('join');
  }

  hear(news: News): void {
    if (news.round !== this.round) return;
    if (news.is === 'tick') this.game?.see(news.snapshot);
    else if (news.is === 'refused') showProblem(this.choice.mode === 'host' ? 'host' : 'join', news.title);
    else if (news.is !== 'begun') showNotice(news.title, news.lines, news.is === 'ended');
    else {
      this.game = new GameScreen(news.layout, news.lines, this.preferences, this.sounds);
      element('game').dataset.mode = this.choice.mode;
      element('paused').hidden = true;
      this.keyboard.report();
    }
  }

  private start(choice: Choice): void {
    this.choice = choice;
    this.bridge.send({ do: 'start', round: ++this.round, choice });
  }

  private submit(form: ScreenName): void {
    if (form === 'join') this.start({ mode: 'join', address: field('address').value });
    else this.start({ mode: 'host', port: field('port').value, network: field('network').checked });
  }

  private leave(): void {
    this.round++;
    this.bridge.send({ do: 'leave' });
    show('menu');
  }

  /** A game with someone on another machine cannot wait. */
  private pause(paused: boolean): void {
    if (currentScreen() !== 'game' || !['two', 'computer'].includes(this.choice.mode)) return;
    element('paused').hidden = !paused;
    this.bridge.send({ do: 'pause', paused });
  }

  private setSound(isOn: boolean): void {
    this.sounds.isOn = isOn;
    element('sound-on').hidden = !isOn;
    element('sound-off').hidden = isOn;
  }

  private onClick({ target }: MouseEvent): void {
    const button = target instanceof Element ? target.closest('button') : null;
    const { screen, level } = button?.dataset ?? {};
    if (screen === 'menu') this.leave();
    else if (screen) show(screen as ScreenName);
    else if (level) this.start({ mode: 'computer', level: Number(level) });
    else if (button?.id === 'two') this.start({ mode: 'two' });
    else if (button?.id === 'again') this.start(this.choice);
    else if (button?.id === 'paused') this.pause(false);
    else if (button?.id === 'sound') this.setSound(!this.sounds.isOn);
    if (currentScreen() === 'game') element('game').focus();
    this.sounds.wake();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || currentScreen() === 'lost') return;
    const isTaken = currentScreen() === 'game' ? this.onGameKey(event) : this.onMenuKey(event);
    if (isTaken) event.preventDefault();
    else if (event.key === 'Escape') this.leave();
    this.sounds.wake();
  }

  private onGameKey(event: KeyboardEvent): boolean {
    if (this.keyboard.press(event) || event.repeat) return true;
    if (event.key === ' ') this.pause(element('paused').hidden === true);
    else if (event.key.toLowerCase() === 'm') this.setSound(!this.sounds.isOn);
    else return false;
    return true;
  }

  private onMenuKey({ key, repeat }: KeyboardEvent): boolean {
    if (key !== 'ArrowDown' && key !== 'ArrowUp') return false;
    // A key that is still held from the last rally must not run through the menu.
    if (!repeat) moveFocus(key === 'ArrowDown' ? 1 : -1);
    return true;
  }
}

let page: Page | undefined;
const bridge: BridgeClient = new BridgeClient({
  onWelcome(welcome) {
    page = new Page(bridge, welcome);
  },
  onNews: (news) => page?.hear(news),
  onLost: () => show('lost'),
});
