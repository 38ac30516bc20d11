import { userMention } from 'discord.js';
import { DIFFICULTIES } from '../../../src/computer/difficulty.js';
import { boardView, firstPostView, privateBoardView } from '../../../src/discord/views/board.js';
import { whichToForfeitView } from '../../../src/discord/views/choose-game.js';
import { confirmView } from '../../../src/discord/views/confirmation.js';
import { leaderboardView, seasonEndView } from '../../../src/discord/views/leaderboard.js';
import type { Localizer } from '../../../src/discord/views/localizer.js';
import type { Message } from '../../../src/discord/views/message.js';
import { noticeView } from '../../../src/discord/views/notice.js';
import { refusalView } from '../../../src/discord/views/refusal.js';
import { movedView, reminderView, roundPingView } from '../../../src/discord/views/reminder.js';
import { rulesView } from '../../../src/discord/views/rules.js';
import { scoreView } from '../../../src/discord/views/score.js';
import { settingsView } from '../../../src/discord/views/settings.js';
import type { Player } from '../../../src/referee/documents/player.js';
import { MOST_ENTRANTS } from '../../../src/rules/bracket.js';
import { newcomer } from '../../../src/rules/rating.js';
import { EMPTY_RECORD, PEOPLE } from '../../../src/rules/record.js';
import { ALL_MOVES, VARIANT_NAMES } from '../../../src/rules/variants.js';
import { en } from '../../../src/text/languages/en.js';
import { DEADLINE, ID, LONGEST_NAME, matches, PLACE, tournaments } from './games.js';

const MANY = 999_999;
const CROWD = Array.from({ length: MOST_ENTRANTS }, (_, index) => String(BigInt(ID) - BigInt(index)));

/** Everything that the bot can post, each at its longest. */
export function everyMessage(localizer: Localizer): Message[] {
  return [
    ...boards(localizer),
    ...notices(localizer),
    ...scores(localizer),
    ...leaderboards(localizer),
    ...VARIANT_NAMES.map((variant) => rulesView(localizer, variant)),
    settingsView(localizer, { language: null, turnSeconds: null, points: null, pace: 'live' }, 300),
    settingsView(
      localizer,
      { language: localizer.language, turnSeconds: 840, points: 100, pace: 'slow' },
      300,
    ),
  ];
}

function boards(localizer: Localizer) {
  const [allMatches, allTournaments] = [matches(), tournaments()];
  const [challenge] = allMatches;
  const listed = (game) => ({ game, messageId: ID, waitsForUser: true });
  const bracket = allTournaments.find(({ phase }) => phase === 'playing');
  const readers = [
    {},
    { stale: 'old board' },
    { notice: 'leftTournament' },
    { hiddenMove: 'scissors' },
  ] as const;
  // The reader is seed 0, 1 or 2 of a bracket in which seed 0 has beaten seed 1, and seeds 2 and 3 still play.
  const midStage = {
    ...bracket,
    entrants: CROWD,
    bracket: {
      left: [],
      stages: [
        [
          { state: 'decided', seeds: [0, 1], score: [1, 0], winner: 0, byPlay: true, reason: 'points' },
          { state: 'running', seeds: [2, 3], duel: challenge.duel },
        ],
      ],
    },
  } as const;
  return [
    ...[...allMatches, ...allTournaments].flatMap((game) => [
      boardView(localizer, game),
      privateBoardView(localizer, game, { userId: ID, hiddenMove: 'scissors' }),
    ]),
    ...[...CROWD.slice(0, 3), '1'].flatMap((userId) =>
      readers.map((reader) => privateBoardView(localizer, midStage, { userId, ...reader })),
    ),
    firstPostView(localizer, challenge, [ID]),
    ...[challenge, bracket].map((game) => roundPingView(localizer, game, CROWD)),
    ...allMatches.map((game) => whichToForfeitView(localizer, [listed(game)])),
    whichToForfeitView(localizer, [bracket, { ...challenge, id: ID.slice(1) }].map(listed)),
  ];
}

function notices(localizer: Localizer) {
  const { t, commands } = localizer;
  const player = userMention(ID);
  const details = {
    live: Array.from({ length: 10 }, (_, index) => ({
      gameId: ID.slice(1) + index,
      channelId: ID,
      solo: false,
    })),
    limit: MANY,
    option: 'turn-seconds',
    move: 'scissors',
    variant: 'rpsls',
    gameId: ID,
    retryAt: DEADLINE,
  } as const;
  return [
    ...keysOf(en.refusals).map((refused) => refusalView(localizer, { refused, ...details })),
    ...keysOf(en.notices).map((key) => noticeView(t(`notices.${key}`, commands))),
    ...keysOf(en.forget).map((key) => confirmView(localizer, t(`forget.${key}`), ID)),
    confirmView(localizer, t('admin.confirmPlayer', { player }), ID),
    confirmView(localizer, t('admin.confirmSeason'), ID),
    confirmView(localizer, t('tournament.confirmCancel'), ID, t('buttons.goBack')),
    noticeView(t('admin.playerCleared', { player })),
    noticeView(t('admin.seasonStarted', { season: MANY })),
    movedView(localizer, PLACE, ID),
    reminderView(localizer, PLACE, ID, {
      userIds: CROWD,
      deadline: DEADLINE,
    }),
  ];
}

function scores(localizer: Localizer) {
  const tally = { wins: MANY, losses: MANY };
  const record = {
    against: Object.fromEntries([PEOPLE, ...DIFFICULTIES].map((opponent) => [opponent, tally])),
    streak: MANY,
    bestStreak: MANY,
    rounds: { won: MANY, lost: MANY, tied: MANY },
    moves: Object.fromEntries(ALL_MOVES.map((move) => [move, MANY])),
    form: 'WLWLWLWLWL',
  };
  const veteran: Player = {
    guildId: ID,
    userId: ID,
    name: LONGEST_NAME,
    season: 1,
    record,
    rating: newcomer(0),
    titles: MANY,
    live: [],
  };
  return [
    veteran,
    { ...veteran, guildId: null, rating: null, record: { ...record, streak: -MANY } },
    { ...veteran, record: EMPTY_RECORD },
  ].map((player) => {
    const score = { language: null, player, rank: { rank: MANY, players: MANY }, headToHead: tally };
    return scoreView(localizer, score, ID, Buffer.from('a picture'));
  });
}

function leaderboards(localizer: Localizer) {
  const player = { userId: ID, name: LONGEST_NAME };
  const standings = Array(10).fill({ ...player, rank: MANY, rating: 1500, provisional: true });
  const ownRank = { rank: MANY, players: MANY };
  const full = {
    language: null,
    page: MANY,
    pages: MANY,
    standings,
    ownRank,
    champions: Array(3).fill(player),
  };
  return [full, { ...full, standings: [], ownRank: null }].flatMap((ladder) => [
    leaderboardView(localizer, ladder, ID),
    seasonEndView(localizer, { ...ladder, season: MANY }),
  ]);
}

function keysOf<T extends object>(section: T) {
  return Object.keys(section) as (keyof T)[];
}
