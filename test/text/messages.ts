import { DIFFICULTIES } from '../../src/computer/difficulty.js';
import type { Message } from '../../src/discord/message.js';
import { boardView, privateBoardView } from '../../src/discord/views/board.js';
import { leaderboardView, seasonEndView } from '../../src/discord/views/leaderboard.js';
import {
  confirmView,
  movedView,
  noticeView,
  refusalView,
  reminderView,
} from '../../src/discord/views/notice.js';
import { mention } from '../../src/discord/views/parts.js';
import { rulesView } from '../../src/discord/views/rules.js';
import { scoreView } from '../../src/discord/views/score.js';
import { settingsView } from '../../src/discord/views/settings.js';
import type { Voice } from '../../src/discord/voice.js';
import type { Player } from '../../src/referee/documents/player.js';
import { MOST_ENTRANTS } from '../../src/rules/bracket.js';
import { newcomer } from '../../src/rules/rating.js';
import { EMPTY_RECORD, PEOPLE } from '../../src/rules/record.js';
import { ALL_MOVES, VARIANT_NAMES } from '../../src/rules/variants.js';
import { en } from '../../src/text/languages/en.js';
import { DEADLINE, ID, matches, PLACE, tournaments } from './games.js';

const MANY = 999_999;

/** Everything that the bot can post, each at its longest. */
export function everyMessage(voice: Voice): Message[] {
  return [
    ...boards(voice),
    ...notices(voice),
    ...scores(voice),
    ...leaderboards(voice),
    ...VARIANT_NAMES.map((variant) => rulesView(voice, variant)),
    settingsView(voice, { language: null, turnSeconds: null, points: null }, 300),
    settingsView(voice, { language: voice.language, turnSeconds: 840, points: 100 }, 300),
  ];
}

function boards(voice: Voice) {
  return [...matches(), ...tournaments()].flatMap((game) => [
    boardView(voice, game),
    privateBoardView(voice, { game, board: null, lastPass: null, stale: 'old board', ownMove: 'scissors' }),
  ]);
}

function notices(voice: Voice) {
  const { t, commands } = voice;
  const player = mention(ID);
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
  } as const;
  return [
    ...keysOf(en.refusals).map((refused) => refusalView(voice, { refused, ...details })),
    ...keysOf(en.notices).map((key) => noticeView(t(`notices.${key}`, commands))),
    ...keysOf(en.forget).map((key) => confirmView(voice, t(`forget.${key}`), ID)),
    confirmView(voice, t('admin.confirmPlayer', { player }), ID),
    confirmView(voice, t('admin.confirmSeason'), ID),
    noticeView(t('admin.playerCleared', { player })),
    noticeView(t('admin.seasonStarted', { season: MANY })),
    movedView(voice, PLACE, ID),
    reminderView(voice, PLACE, ID, {
      userIds: Array.from({ length: MOST_ENTRANTS }, (_, index) => String(BigInt(ID) - BigInt(index))),
      deadline: DEADLINE,
    }),
  ];
}

function scores(voice: Voice) {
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
    return scoreView(voice, score, ID, Buffer.from('a picture'));
  });
}

function leaderboards(voice: Voice) {
  const standings = Array(10).fill({ userId: ID, rank: MANY, rating: 1500, provisional: true });
  const ownRank = { rank: MANY, players: MANY };
  const full = { language: null, page: MANY, pages: MANY, standings, ownRank, champions: [ID, ID, ID] };
  return [full, { ...full, standings: [], ownRank: null }].flatMap((ladder) => [
    leaderboardView(voice, ladder, ID),
    seasonEndView(voice, { ...ladder, season: MANY }),
  ]);
}

function keysOf<T extends object>(section: T) {
  return Object.keys(section) as (keyof T)[];
}
