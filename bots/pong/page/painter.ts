import type { Layout, Preferences, Snapshot } from './messages.js';

const COLOURS = { floor: '#0b1020', deadZone: '#070a15', line: '#33406b', wall: '#8493c8', score: '#56659c' };
/** Three cells across and five down, row by row. */
const DIGITS = [
  '111101101101111',
  '110010010010111',
  '111001111100111',
  '111001111001111',
  '101101111001001',
  '111100111001111',
  '111100111101111',
  '111001001001001',
  '111101111101111',
  '111101111001111',
];
const LINE = 5;
const DASH = 20;
const TRAIL = 8;
const LARGEST_CANVAS = 2400;

/** Draws a court, which it builds from its size. */
export class Painter {
  private readonly pen: CanvasRenderingContext2D;
  private trail: Snapshot[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly layout: Layout,
    private readonly colours: Pick<Preferences, 'ballColour' | 'paddleColour'>,
  ) {
    const pen = canvas.getContext('2d', { alpha: false });
    if (!pen) throw new Error('This browser has no canvas');
    this.pen = pen;
    canvas.closest('section')?.style.setProperty('--shape', String(layout.width / layout.height));
  }

  paint(snapshot: Snapshot): void {
    const { pen, layout } = this;
    this.fit();
    this.court();
    this.score(snapshot.score[0], 'left');
    this.score(snapshot.score[1], 'right');
    pen.fillStyle = this.colours.paddleColour;
    for (const side of [0, 1] as const)
      pen.fillRect(layout.paddleX[side], snapshot.paddleY[side], layout.paddleWidth, layout.paddleHeight);
    this.ball(snapshot);
  }

  /** One canvas pixel for each of the screen's, so that edges stay sharp at any window size. */
  private fit(): void {
    const { canvas, layout } = this;
    const largest = LARGEST_CANVAS / Math.max(layout.width, layout.height);
    const scale = Math.min((canvas.clientWidth * devicePixelRatio) / layout.width, largest);
    const [width, height] = [Math.ceil(layout.width * scale), Math.ceil(layout.height * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.pen.setTransform(width / layout.width, 0, 0, height / layout.height, 0, 0);
  }

  private court(): void {
    const { pen } = this;
    const { width, height, top, bottom, paddleX, paddleWidth } = this.layout;
    pen.fillStyle = COLOURS.deadZone;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = COLOURS.floor;
    pen.fillRect(paddleX[0], top, paddleX[1] + paddleWidth - paddleX[0], bottom - top);
    pen.fillStyle = COLOURS.wall;
    pen.fillRect(0, top - LINE, width, LINE);
    pen.fillRect(0, bottom, width, LINE);
    pen.fillStyle = COLOURS.line;
    const dashes = Math.max(1, Math.round((bottom - top) / (2 * DASH)));
    const period = (bottom - top) / dashes;
    for (let dash = 0; dash < dashes; dash++)
      pen.fillRect((width - LINE) / 2, top + (dash + 0.25) * period, LINE, period / 2);
  }

  private score(points: number, side: 'left' | 'right'): void {
    const { width, height, top } = this.layout;
    const cell = Math.ceil(Math.min(width, height) / 48);
    const digits = [...String(points)].map((digit) => DIGITS[Number(digit)] ?? '');
    const left = width / 2 + (side === 'left' ? -(4 * digits.length + 2) : 3) * cell;
    this.pen.fillStyle = COLOURS.score;
    this.pen.beginPath();
    for (const [place, cells] of digits.entries()) {
      for (const [at, isLit] of [...cells].entries()) {
        const [column, row] = [4 * place + (at % 3), 2 + Math.floor(at / 3)];
        if (isLit === '1') this.pen.rect(left + column * cell, top + row * cell, cell, cell);
      }
    }
    this.pen.fill();
  }

  private ball(snapshot: Snapshot): void {
    const { pen, layout } = this;
    const near = this.trail.filter(({ ballX }) => Math.abs(ballX - snapshot.ballX) < layout.width / 8);
    this.trail = [...near.slice(1 - TRAIL), snapshot];
    pen.fillStyle = this.colours.ballColour;
    for (const [age, { ballX, ballY }] of this.trail.entries()) {
      pen.globalAlpha = age === this.trail.length - 1 ? 1 : (0.1 * (age + 1)) / TRAIL;
      pen.fillRect(ballX, ballY, layout.ballSize, layout.ballSize);
    }
  }
}
