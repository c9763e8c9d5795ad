/** Each note's pitch in hertz, and its length in seconds. */
const TUNES = {
  wall: [[247, 0.05]],
  paddle: [[494, 0.06]],
  brick: [[740, 0.04]],
  level: [
    [523, 0.1],
    [659, 0.1],
    [784, 0.2],
  ],
  point: [
    [196, 0.1],
    [131, 0.2],
  ],
} as const;
const LOUDEST = 0.2;

export class Sounds {
  private audio: AudioContext | undefined;
  private busyUntil = 0;

  constructor(
    public isOn: boolean,
    private readonly volume: number,
  ) {}

  /** A browser lets a page make sound only after a key or a click. */
  wake(): void {
    if (!this.isOn) return;
    this.audio ??= new AudioContext();
    void this.audio.resume();
  }

  play(tune: keyof typeof TUNES): void {
    const { audio } = this;
    if (!this.isOn || this.volume === 0 || audio?.state !== 'running') return;
    // Sounds never pile up, however often a host asks for them.
    if (this.busyUntil > audio.currentTime + 0.1) return;
    let at = Math.max(audio.currentTime, this.busyUntil);
    for (const [frequency, seconds] of TUNES[tune]) {
      const tone = new OscillatorNode(audio, { type: 'square', frequency });
      const fade = new GainNode(audio);
      fade.gain.setValueAtTime((LOUDEST * this.volume) / 100, at).linearRampToValueAtTime(0, at + seconds);
      tone.connect(fade).connect(audio.destination);
      tone.start(at);
      at += seconds;
      tone.stop(at);
    }
    this.busyUntil = at;
  }
}
