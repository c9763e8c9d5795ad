import type { Board } from '../../../protocol/pong/rules.js';
import type { Pictures } from './images.js';
import type { Layout, Pair, Preferences, Snapshot } from './messages.js';
import { Painter } from './painter.js';
import { Playback } from './playback.js';
import { currentScreen, element, show } from './screens.js';
import type { Sounds } from './sounds.js';

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** The screen of one game. It draws until another screen is shown. */
export class GameScreen {
  private static newest: GameScreen | undefined;
  private readonly playback = new Playback();
  private readonly painter: Painter;
  private level: number | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly names: Pair<string>,
    preferences: Preferences,
    pictures: Pictures,
    private readonly sounds: Sounds,
  ) {
    GameScreen.newest = this;
    this.painter = new Painter(element<HTMLCanvasElement>('court'), layout, preferences, pictures);
    write('left-name', names[0]);
    write('right-name', names[1]);
    show('game');
    requestAnimationFrame((now) => this.draw(now));
  }

  see(snapshot: Snapshot): void {
    this.playback.add(snapshot);
    write('score', String(snapshot.board?.points ?? snapshot.score.join(' – ')));
    if (snapshot.board) this.seeBoard(snapshot.board);
    if (snapshot.point) this.sounds.play('point');
    else if (snapshot.board?.hit) this.sounds.play('brick');
    else if (snapshot.bounce) this.sounds.play(this.isByPaddle(snapshot) ? 'paddle' : 'wall');
  }

  private seeBoard({ level, levels, lives }: Board): void {
    if (levels > 1) write('left-name', `${this.names[0]} ${level}/${levels}`);
    write('right-name', `${this.names[1]} ${'♥'.repeat(lives)}`);
    if (level > (this.level ?? level)) this.sounds.play('level');
    this.level = level;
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
