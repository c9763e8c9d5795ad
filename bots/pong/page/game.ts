import type { Layout, Pair, Preferences, Sight } from './messages.js';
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

  see(sight: Sight): void {
    this.playback.add(sight);
    const score = sight.score.join(' – ');
    if (element('score').textContent !== score) element('score').textContent = score;
    if (sight.point) this.sounds.play('point');
    else if (sight.bounce) this.sounds.play(this.isByPaddle(sight) ? 'paddle' : 'wall');
  }

  /** The wire has one flag for both kinds of bounce. */
  private isByPaddle({ ballX, ballY }: Sight): boolean {
    const { top, bottom, paddleX, paddleWidth, ballSize } = this.layout;
    const toPaddle = Math.min(
      Math.abs(ballX - paddleX[0] - paddleWidth),
      Math.abs(paddleX[1] - ballX - ballSize),
    );
    return toPaddle < Math.min(ballY - top, bottom - ballY - ballSize);
  }

  private draw(now: number): void {
    if (GameScreen.newest !== this || currentScreen() !== 'game') return;
    const sight = this.playback.at(now);
    if (sight) this.painter.paint(sight);
    requestAnimationFrame((next) => this.draw(next));
  }
}
