import { userMention } from 'discord.js';
import { DIFFICULTIES } from '../../../src/computer/difficulty.js';
import { MOST_PINGS_A_MESSAGE } from '../../../src/discord/delivery/news.js';
import { boardView, newsView, privateBoardView, viewsOf } from '../../../src/discord/views/board.js';
import { RULES_PAGES } from '../../../src/discord/views/buttons.js';
import {
  gameListView,
  whichBoardView,
  whichForMoveView,
  whichToForfeitView,
} from '../../../src/discord/views/choose-game.js';
import { historyView } from '../../../src/discord/views/history.js';
import { leaderboardView, seasonEndView } from '../../../src/discord/views/leaderboard.js';
import type { Localizer } from '../../../src/discord/views/localizer.js';
import { type Message, toPayload } from '../../../src/discord/views/message.js';
import { confirmView, noticeView, outcomeNotice } from '../../../src/discord/views/notice.js';
import { linkTo } from '../../../src/discord/views/parts.js';
import { movedView, reminderView } from '../../../src/discord/views/pings.js';
import { refusalView } from '../../../src/discord/views/refusal.js';
import { rulesView } from '../../../src/discord/views/rules.js';
import { headToHeadView, scoreView } from '../../../src/discord/views/score.js';
import { settingsView } from '../../../src/discord/views/settings.js';
import type { Player } from '../../../src/referee/documents/player.js';
import { MOST_ENTRANTS } from '../../../src/rules/bracket.js';
import { newcomer } from '../../../src/rules/rating.js';
import { EMPTY_RECORD, PEOPLE } from '../../../src/rules/record.js';
import { ALL_MOVES, VARIANT_NAMES } from '../../../src/rules/variants.js';
import { flatten, picturesOf } from '../../../src/sandbox/components.js';
import { BLANK, compose, messageBody } from '../../../src/sandbox/contents.js';
import { buttonsOf, textOf } from '../../../src/sandbox/message.js';
import { en } from '../../../src/text/languages/en.js';
import { arenas, entrants, FIVE_HUNDRED, groups } from './crowds.js';
import { DEADLINE, ID, LONGEST_NAME, LONGEST_STAKE, matches, PLACE, tournaments } from './games.js';

const MANY = 999_999;
const CROWD = Array.from({ length: MOST_ENTRANTS }, (_, index) => String(BigInt(ID) - BigInt(index)));

/** Everything that the bot can post, each at its longest. */
export function everyMessage(localizer: Localizer): Message[] {
  return [
    ...boards(localizer),
    ...notices(localizer),
    ...scores(localizer),
    ...leaderboards(localizer),
    ...crowds(localizer),
    ...lists(localizer),
    ...VARIANT_NAMES.flatMap((variant) => RULES_PAGES.map((page) => rulesView(localizer, variant, page))),
    ...settings(localizer),
  ];
}

/** The words of a message as the sandbox takes it, which throws at whatever Discord would refuse. */
export function send(message: Message) {
  const { data, files } = toPayload(message);
  const uploads = files.map(({ name }) => ({
    index: '0',
    filename: name,
    contentType: 'image/png',
    data: new Uint8Array(),
  }));
  const contents = compose(BLANK, { body: messageBody.parse(data), uploads }, () => ID);
  const pictures = flatten(contents.components).flatMap(picturesOf);
  return [
    textOf(contents),
    ...buttonsOf(contents).map(({ label }) => label),
    ...pictures.map(({ description }) => description),
  ].join('\n');
}

function settings(localizer: Localizer) {
  const defaults = {
    language: null,
    turnSeconds: null,
    points: null,
    pace: 'live',
    season: 'manual',
  } as const;
  const chosen = {
    language: localizer.language,
    turnSeconds: 840,
    points: 100,
    pace: 'slow',
    season: 'monthly',
  } as const;
  return [
    settingsView(localizer, { settings: defaults, role: { roleId: null, problem: null }, banned: 0 }, 300),
    settingsView(
      localizer,
      { settings: chosen, role: { roleId: ID, problem: 'permission' }, banned: 0 },
      300,
    ),
    ...keysOf(en.admin.roleProblem).map((problem) =>
      settingsView(
        localizer,
        { settings: chosen, role: { roleId: ID, problem }, banned: MANY },
        300,
        'https://a.link',
      ),
    ),
  ];
}

function crowds(localizer: Localizer) {
  const [[group], allArenas, [challenge]] = [groups(), arenas(), matches()];
  return [
    ...[...groups(), ...allArenas].map((game) => boardView(localizer, game)),
    ...entrants().map((game) => privateBoardView(localizer, game, { userId: ID })),
    viewsOf(group).crowdReply(localizer, { thrown: 'scissors' }),
    ...['round', 'start'].map((about) => news(localizer, group, about, FIVE_HUNDRED)),
    news(localizer, challenge, 'turn', [ID]),
    ...[...matches(), ...tournaments(), ...groups()]
      .filter((game) => !['challenge', 'lobby', 'playing'].includes(game.phase) || game.group?.ending)
      .filter((game) => !game.computer)
      .map((game) => news(localizer, game, 'result', CROWD)),
    outcomeNotice(localizer, { game: challenge, notice: 'pingNeedsPress' }, { isOnBoard: true }),
    news(localizer, allArenas[0], 'start', FIVE_HUNDRED),
    ...allArenas.map((game) => news(localizer, game, 'result', game.phase === 'over' ? [ID] : FIVE_HUNDRED)),
  ];
}

function lists(localizer: Localizer) {
  const [challenge] = matches();
  const listed = (count: number) =>
    CROWD.slice(0, count).map(
      (id) =>
        ({
          game: { ...challenge, id, phase: 'playing', stake: LONGEST_STAKE },
          messageId: ID,
          waitsForUser: true,
        }) as const,
    );
  const player = { userId: ID, name: LONGEST_NAME };
  const past = Array.from({ length: 20 }, (_, index) => ({
    at: DEADLINE,
    opponent: [null, 'hard'][index] ?? ID,
    won: index % 2 === 0,
    score: [100, 100] as const,
    ending: (['points', 'forfeit', 'timeout'] as const)[index % 3],
    ratingChange: index === 0 ? null : -350,
  }));
  return [
    whichToForfeitView(localizer, listed(11)),
    ...[1, 10].map((count) => whichForMoveView(localizer, listed(count), 'scissors')),
    whichBoardView(localizer, listed(10)),
    gameListView(localizer, listed(20)),
    historyView(localizer, { userId: ID, matches: past, people: [player] }),
    historyView(localizer, {
      userId: ID,
      matches: past.map((match) => ({
        ...match,
        opponent: CROWD[1],
        ratingChange: null,
        stake: LONGEST_STAKE,
      })),
      people: [player],
    }),
    headToHeadView(localizer, player, player, { wins: MANY, losses: MANY }),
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
    ...['round', 'result'].map((about) => news(localizer, midStage, about, CROWD)),
    boardView(localizer, challenge, [ID]),
    boardView(localizer, {
      ...midStage,
      bannedSeeds: [1],
      bracket: {
        left: [],
        stages: [[{ ...midStage.bracket.stages[0][0], reason: 'forfeit' }, midStage.bracket.stages[0][1]]],
      },
    }),
    ...[challenge, bracket].map((game) => news(localizer, game, 'lostBoard', CROWD)),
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
    refusalView(localizer, { refused: 'beforeStart', reason: '*'.repeat(5000) }),
    ...keysOf(en.notices).map((key) => noticeView(t(`notices.${key}`, commands))),
    ...keysOf(en.forget).map((key) => confirmView(localizer, t(`forget.${key}`), ID)),
    confirmView(localizer, t('admin.confirmPlayer', { player }), ID),
    confirmView(localizer, t('admin.confirmBan', { player }), ID),
    confirmView(localizer, t('admin.confirmSeason'), ID),
    confirmView(localizer, t('tournament.confirmCancel'), ID, t('buttons.goBack')),
    confirmView(localizer, t('arena.confirmCancel'), ID),
    ...(
      [
        'playerCleared',
        'playerBanned',
        'playerUnbanned',
        'alreadyBanned',
        'notBanned',
        'botNotBanned',
      ] as const
    ).map((key) => noticeView(t(`admin.${key}`, { player }))),
    noticeView(t('admin.seasonStarted', { season: MANY })),
    movedView(localizer, PLACE, ID),
    reminderView(localizer, linkTo(PLACE, ID), CROWD, DEADLINE),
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
  const standings = Array(10).fill({ ...player, rank: MANY, rating: 1501, provisional: true });
  const ownRank = { rank: MANY, players: MANY };
  const full = {
    language: null,
    page: MANY,
    pages: MANY,
    standings,
    ownRank,
    champions: Array(3).fill(player),
    season: MANY,
    lastSeason: { season: MANY, standings: standings.map((standing) => ({ ...standing, rank: 1 })) },
  };
  return [full, { ...full, standings: [], ownRank: null }].flatMap((ladder) => [
    leaderboardView(localizer, ladder, ID),
    seasonEndView(localizer, {
      ...ladder,
      standings: ladder.standings.map((standing) => ({ ...standing, rank: 10 })),
      champions: Array(20).fill(player),
    }),
  ]);
}

function keysOf<T extends object>(section: T) {
  return Object.keys(section) as (keyof T)[];
}

function news(localizer: Localizer, game, about, userIds: string[]) {
  return newsView(localizer, game, {
    about,
    userIds: userIds.slice(0, MOST_PINGS_A_MESSAGE),
    link: linkTo(PLACE, ID),
  });
}
