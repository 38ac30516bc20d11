import { userMention } from 'discord.js';
import { DIFFICULTIES } from '../../../src/computer/difficulty.js';
import { boardView, privateBoardView } from '../../../src/discord/views/board.js';
import { confirmView } from '../../../src/discord/views/confirmation.js';
import { leaderboardView, seasonEndView } from '../../../src/discord/views/leaderboard.js';
import type { Localizer } from '../../../src/discord/views/localizer.js';
import type { Message } from '../../../src/discord/views/message.js';
import { noticeView } from '../../../src/discord/views/notice.js';
import { refusalView } from '../../../src/discord/views/refusal.js';
import { movedView, reminderView } from '../../../src/discord/views/reminder.js';
import { rulesView } from '../../../src/discord/views/rules.js';
import { scoreView } from '../../../src/discord/views/score.js';
import { settingsView } from '../../../src/discord/views/settings.js';
import type { Player } from '../../../src/referee/documents/player.js';
import { MOST_ENTRANTS } from '../../../src/rules/bracket.js';
import { newcomer } from '../../../src/rules/rating.js';
import { EMPTY_RECORD, PEOPLE } from '../../../src/rules/record.js';
import { ALL_MOVES, VARIANT_NAMES } from '../../../src/rules/variants.js';
import { en } from '../../../src/text/languages/en.js';
import { DEADLINE, ID, matches, PLACE, tournaments } from './games.js';

const MANY = 999_999;

/** Everything that the bot can post, each at its longest. */
export function everyMessage(localizer: Localizer): Message[] {
  return [
    ...boards(localizer),
    ...notices(localizer),
    ...scores(localizer),
    ...leaderboards(localizer),
    ...VARIANT_NAMES.map((variant) => rulesView(localizer, variant)),
    settingsView(localizer, { language: null, turnSeconds: null, points: null }, 300),
    settingsView(localizer, { language: localizer.language, turnSeconds: 840, points: 100 }, 300),
  ];
}

function boards(localizer: Localizer) {
  return [...matches(), ...tournaments()].flatMap((game) => [
    boardView(localizer, game),
    privateBoardView(localizer, game, { stale: 'old board', hiddenMove: 'scissors' }),
  ]);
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
  } as const;
  return [
    ...keysOf(en.refusals).map((refused) => refusalView(localizer, { refused, ...details })),
    ...keysOf(en.notices).map((key) => noticeView(t(`notices.${key}`, commands))),
    ...keysOf(en.forget).map((key) => confirmView(localizer, t(`forget.${key}`), ID)),
    confirmView(localizer, t('admin.confirmPlayer', { player }), ID),
    confirmView(localizer, t('admin.confirmSeason'), ID),
    noticeView(t('admin.playerCleared', { player })),
    noticeView(t('admin.seasonStarted', { season: MANY })),
    movedView(localizer, PLACE, ID),
    reminderView(localizer, PLACE, ID, {
      userIds: Array.from({ length: MOST_ENTRANTS }, (_, index) => String(BigInt(ID) - BigInt(index))),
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
  const standings = Array(10).fill({ userId: ID, rank: MANY, rating: 1500, provisional: true });
  const ownRank = { rank: MANY, players: MANY };
  const full = { language: null, page: MANY, pages: MANY, standings, ownRank, champions: [ID, ID, ID] };
  return [full, { ...full, standings: [], ownRank: null }].flatMap((ladder) => [
    leaderboardView(localizer, ladder, ID),
    seasonEndView(localizer, { ...ladder, season: MANY }),
  ]);
}

function keysOf<T extends object>(section: T) {
  return Object.keys(section) as (keyof T)[];
}
