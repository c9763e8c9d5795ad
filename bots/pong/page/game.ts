import type { Layout, Pair, Preferences, Snapshot } from './messages.js';
import { Painter } from './painter.js';
import { Playback } from './playback.js';
import { currentScreen, element, show } from './screens.js';
import type { Sounds } from './sounds.js';

/** The screen of one game. It draws until another screen is shown. */
export class GameScreen {
  private static newest: GameScreen | undefined;
  private readonly playback = new Playback();
  private readonly painter: Painter;

  constructor(
    private readonly layout: Layout,
    names: Pair<string>,
    preferences: Preferences,
    private readonly sounds: Sounds,
  ) {
    GameScreen.newest = this;
    this.painter = new Painter(element<HTMLCanvasElement>('court'), layout, preferences);
    element('left-name').textContent = names[0];
    element('right-name').textContent = names[1];
    show('game');
    requestAnimationFrame((now) => this.draw(now));
  }

  see(snapshot: Snapshot): void {
    this.playback.add(snapshot);
    const score = snapshot.score.join(' – ');
    if (element('score').textContent !== score) element('score').textContent = score;
    if (snapshot.point) this.sounds.play('point');
    else if (snapshot.bounce) this.sounds.play(this.isByPaddle(snapshot) ? 'paddle' : 'wall');
  }

  /** The wire has one flag for both kinds of bounce. */
  private isByPaddle({ ballX, ballY }: Snapshot): boolean {
    const { top, bottom, paddleX, paddleWidth, ballSize } = this.layout;
    const toPaddle = Math.min(
      Math.abs(ballX - paddleX[0] - paddleWidth),
      Math.abs(paddleX[1] - ballX - ballSize),
    );
    return toPaddle < Math.min(ballY - top, bottom - ballY - ballSize);
  }

  private draw(now: number): void {
    if (GameScreen.newest !== this || currentScreen() !== 'game') return;
    const snapshot = this.playback.at(now);
    if (snapshot) this.painter.paint(snapshot);
    requestAnimationFrame((next) => this.draw(next));
  }
}
