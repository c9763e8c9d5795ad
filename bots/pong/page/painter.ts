import type { Pictures } from './images.js';
import { BRICK_COLOURS, type Layout, type Preferences, type Snapshot } from './messages.js';

const COLOURS = {
  floor: '#0b1020',
  deadZone: '#070a15',
  line: '#33406b',
  wall: '#8493c8',
  score: '#56659c',
  charge: '#fb923c',
};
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
const GAP = 1.5;
const PIP = 5;

/** Draws a court, which it builds from its size. */
export class Painter {
  private readonly pen: CanvasRenderingContext2D;
  private trail: Snapshot[] = [];
  /** The court and its bricks, drawn again only when they change. */
  private readonly backdrop = new OffscreenCanvas(0, 0);
  private drawnBricks: string | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly layout: Layout,
    private readonly colours: Pick<Preferences, 'ballColour' | 'paddleColour'>,
    private readonly pictures: Pictures,
  ) {
    const pen = canvas.getContext('2d', { alpha: false });
    if (!pen) throw new Error('This browser has no canvas');
    this.pen = pen;
    canvas.closest('section')?.style.setProperty('--shape', String(layout.width / layout.height));
  }

  paint(snapshot: Snapshot): void {
    const { layout } = this;
    const { board, score, paddleY } = snapshot;
    this.background(board?.bricks ?? '');
    if (!board) for (const side of [0, 1] as const) this.digits(score[side], side, layout.width / 2);
    if (board && board.levels > 1) this.digits(board.level, 1, layout.width / 4);
    this.pen.fillStyle = this.colours.paddleColour;
    for (const side of board ? ([0] as const) : ([0, 1] as const))
      this.piece('paddle', layout.paddleX[side], paddleY[side], layout.paddleWidth, layout.paddleHeight);
    this.ball(snapshot);
  }

  private piece(name: 'ball' | 'paddle', ...place: [number, number, number, number]): void {
    const picture = this.pictures[name];
    if (picture) this.pen.drawImage(picture, ...place);
    else this.pen.fillRect(...place);
  }

  /** One canvas pixel for each of the screen's, so that edges stay sharp at any window size. */
  private background(bricks: string): void {
    const { canvas, layout, backdrop } = this;
    const largest = LARGEST_CANVAS / Math.max(layout.width, layout.height);
    const scale = Math.min((canvas.clientWidth * devicePixelRatio) / layout.width, largest);
    const [width = 1, height = 1] = [layout.width, layout.height].map((side) => Math.ceil(side * scale) || 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = backdrop.getContext('2d', { alpha: false });
    if (pen && (backdrop.width !== width || backdrop.height !== height || bricks !== this.drawnBricks)) {
      Object.assign(backdrop, { width, height });
      pen.setTransform(width / layout.width, 0, 0, height / layout.height, 0, 0);
      this.court(pen);
      this.bricks(pen, bricks);
      this.drawnBricks = bricks;
    }
    this.pen.resetTransform();
    this.pen.drawImage(backdrop, 0, 0);
    this.pen.scale(width / layout.width, height / layout.height);
  }

  private court(pen: OffscreenCanvasRenderingContext2D): void {
    const { width, height, top, bottom, paddleX, paddleWidth, grid } = this.layout;
    const end = grid?.back ?? paddleX[1] + paddleWidth;
    pen.fillStyle = COLOURS.deadZone;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = COLOURS.floor;
    pen.fillRect(paddleX[0], top, end - paddleX[0], bottom - top);
    const { court } = this.pictures;
    if (court) {
      // It covers the court and keeps its shape, dimmed so that the ball shows on any picture.
      const zoom = Math.max(width / court.width, height / court.height);
      const [across, down] = [court.width * zoom, court.height * zoom];
      pen.globalAlpha = 0.55;
      pen.drawImage(court, (width - across) / 2, (height - down) / 2, across, down);
      pen.globalAlpha = 1;
    }
    pen.fillStyle = COLOURS.wall;
    for (const y of [top - LINE, bottom]) pen.fillRect(0, y, grid ? end + LINE : width, LINE);
    if (grid) {
      pen.fillRect(end, top - 1, LINE, bottom - top + 2);
      return;
    }
    pen.fillStyle = COLOURS.line;
    const dashes = Math.max(1, Math.round((bottom - top) / (2 * DASH)));
    const period = (bottom - top) / dashes;
    for (let dash = 0; dash < dashes; dash++)
      pen.fillRect((width - LINE) / 2, top + (dash + 0.25) * period, LINE, period / 2);
  }

  /** A brick shows the hits that it has left by its colour, and by as many pips. */
  private bricks(pen: OffscreenCanvasRenderingContext2D, bricks: string): void {
    const { grid, top } = this.layout;
    for (const [at, brick] of [...bricks].entries()) {
      const colour = BRICK_COLOURS[brick];
      if (!colour || !grid) continue;
      const x = grid.left + (at % grid.columns) * grid.width + GAP;
      const y = top + Math.floor(at / grid.columns) * grid.height + GAP;
      const [width, height] = [grid.width - 2 * GAP, grid.height - 2 * GAP];
      pen.fillStyle = colour;
      pen.fillRect(x, y, width, height);
      pen.fillStyle = '#ffffff50';
      pen.fillRect(x, y, 3, height);
      pen.fillStyle = '#00000055';
      pen.fillRect(x + width - 3, y, 3, height);
      const pips = Number(brick);
      for (let pip = 0; pip < pips; pip++)
        pen.fillRect(x + (width - PIP) / 2, y + height / 2 + (2 * pip - pips + 0.5) * PIP, PIP, PIP);
    }
  }

  /** To the left of `x`, for side 0, or to its right. */
  private digits(points: number, side: 0 | 1, x: number): void {
    const { width, height, top } = this.layout;
    const cell = Math.ceil(Math.min(width, height) / 48);
    const digits = [...String(points)].map((digit) => DIGITS[Number(digit)] ?? '');
    const left = x + (side === 0 ? -(4 * digits.length + 2) : 3) * cell;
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
    const isCharged = snapshot.board?.isCharged;
    pen.fillStyle = isCharged ? COLOURS.charge : this.colours.ballColour;
    for (const [age, { ballX, ballY }] of this.trail.entries()) {
      pen.globalAlpha = ((isCharged ? 0.7 : 0.1) * (age + 1)) / TRAIL;
      if (isCharged) pen.fillRect(ballX, ballY, layout.ballSize, layout.ballSize);
      else this.piece('ball', ballX, ballY, layout.ballSize, layout.ballSize);
    }
    pen.globalAlpha = 1;
    this.piece('ball', snapshot.ballX, snapshot.ballY, layout.ballSize, layout.ballSize);
  }
}
