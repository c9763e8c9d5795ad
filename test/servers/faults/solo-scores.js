import { DEFAULTS } from '../base/options.js';
import { fault, inLogin, inSession, inSolo, saying } from './fault.js';

const withBand = (index, band) => ({ scoreBands: DEFAULTS.scoreBands.with(index, band) });

// One boundary moves and the other three stay, which no way of counting attempts explains.
const BOUNDARY_FAULTS = DEFAULTS.scoreBands.flatMap(([last, points], index) => {
  const pointsBelow = DEFAULTS.scoreBands[index + 1]?.[1] ?? 0;
  const paying = (attempts, paid, band) =>
    fault(
      `solo.score/${paid}-for-${attempts}`,
      `Gives ${paid} points for ${attempts} attempts.`,
      withBand(index, band),
    );
  return [paying(last, pointsBelow, [last - 1, points]), paying(last + 1, points, [last + 1, points])];
});

export const SOLO_SCORE_FAULTS = [
  ...BOUNDARY_FAULTS,
  fault('solo.score/100-for-3', 'Gives 100 points from 3 attempts on.', withBand(0, [2, 150])),
  fault('solo.score/75-for-70', 'Gives 75 points for 9 to 11 attempts.', withBand(2, [11, 75])),
  fault(
    'solo.score/never-zero',
    'Gives 50 points however many attempts it took.',
    withBand(3, [Number.POSITIVE_INFINITY, 50]),
  ),
  fault(
    'solo.score/points-for-a-loss',
    'Gives full points for a lost game.',
    inSolo({
      score() {
        return super.score(true);
      },
    }),
  ),
  fault(
    'solo.score/only-misses-count',
    'Counts only misses as attempts.',
    inSolo({
      countAttempt(_kind, letter) {
        if (this.panel.positionsOf(letter).length === 0) this.attempts++;
      },
    }),
  ),
  fault(
    'solo.score/vowels-not-counted',
    'Does not count vowels as attempts.',
    inSolo({
      countAttempt(kind) {
        if (kind !== 'vowel') this.attempts++;
      },
    }),
  ),

  fault('solo.stats/none', 'Shows no statistics.', saying({ stats: () => '' })),
  fault(
    'solo.stats/none-after-loss',
    'Shows no statistics after a loss.',
    saying({ soloLost: '+Ok. Le deseamos mejor suerte la próxima vez' }),
  ),
  fault(
    'solo.stats/losses-not-counted',
    'Never counts a loss.',
    inSolo({
      record(won, points) {
        if (won) super.record(won, points);
      },
    }),
  ),
  fault(
    'solo.stats/total-is-last-game',
    'Shows the points of the last game as the total.',
    inSolo({
      record(won, points) {
        this.player.account.stats.total = 0;
        super.record(won, points);
      },
    }),
  ),
  fault(
    'solo.stats/reset-on-login',
    'Starts the statistics again at each login.',
    inLogin({
      enter(account) {
        account.stats = { wins: 0, losses: 0, total: 0 };
        super.enter(account);
      },
    }),
  ),
  fault(
    'solo.stats/shared',
    'Keeps one set of statistics for all players.',
    inLogin({
      enter(account) {
        this.server.stats ??= account.stats;
        account.stats = this.server.stats;
        super.enter(account);
      },
    }),
  ),
  fault(
    'solo.stats/doubled-after-reconnection',
    'Lists a returning player twice: replies are doubled, and each game counts twice.',
    {
      ...inSession({
        say(key, facts) {
          super.say(key, facts);
          if (this.account?.hasLeftBefore) super.say(key, facts);
        },
        depart(how) {
          if (this.account) this.account.hasLeftBefore = true;
          super.depart(how);
        },
      }),
      ...inSolo({
        record(won, points) {
          super.record(won, points);
          if (this.player.account.hasLeftBefore) super.record(won, points);
        },
      }),
    },
  ),
];
