import { bold, heading, strikethrough, subtext, userMention } from 'discord.js';
import type { PublicDuel, PublicTournament } from '../../referee/game/public-game.js';
import {
  type Bout,
  championOf,
  currentStage,
  earnsTitle,
  FEWEST_ENTRANTS,
  type RunningBout,
  runningBouts,
  survivors,
} from '../../rules/bracket.js';
import { TIES_TO_STALEMATE } from '../../rules/duel.js';
import { formatScore } from '../../rules/match.js';
import { type GameViews, noticeLine, statusLine, type Viewer } from './game-views.js';
import { calledOffLine, cancelRow, lobbyContainer, tournamentHeading } from './lobby.js';
import type { Localizer } from './localizer.js';
import { mentionOf, nameOf } from './names.js';
import {
  type Container,
  container,
  countdown,
  divider,
  joinWithDots,
  type Line,
  moveButtons,
  type Row,
  text,
} from './parts.js';
import { pingView, resultView } from './pings.js';

/** How to show the player who has this seed. */
type Name = (seed: number) => string;
type DecidedBout = Extract<Bout, { state: 'decided' }>;

/** A custom emoji takes up to 57 of a message's 4,000 characters, and a full stage has no room for 32 of those. */
const ROOM_FOR_MOVES = 500;
const TIES_WARNED_OF = 3;

export const tournamentViews: GameViews<PublicTournament> = {
  board: (localizer, game, viewer) =>
    (game.bracket.stages.length > 0 ? bracketContainer : lobbyContainer)(localizer, game, viewer),
  hasPublicBoard: true,
  title: ({ t }) => t('tournament.title'),
  postedAnewFor: ['round'],

  news(localizer, game, news) {
    const { t, list } = localizer;
    const losses = news.userIds.map((userId) => lossOf(localizer, game, userId));
    const out = losses.filter((loss) => loss !== null).join(', ');
    const outLine = out && t('tournament.knockedOut', { players: out });
    if (news.about === 'result')
      return resultView(localizer, news, [...closingLines(localizer, game), outLine, news.link]);
    const playing = list(news.userIds.filter((_, index) => !losses[index]).map(userMention));
    const { content } = text(`🏟️ ${t('pings.stage')} ${playing}`, outLine);
    return pingView(news.userIds, content, movesOfBracket(localizer, game));
  },
};

/** Each stage is one text display. With 32 players it must stay within Discord's 4,000 characters in every language. */
function bracketContainer(localizer: Localizer, game: PublicTournament, viewer?: Viewer): Container {
  const { t, colours } = localizer;
  const stages = game.bracket.stages.map((stage) => text(...stageLines(localizer, game, stage)));
  const header = tournamentHeading(localizer, game);
  if (game.phase !== 'playing') {
    const result = text(...closingLines(localizer, game), noticeLine(localizer, viewer));
    return container(
      game.phase === 'over' ? colours.won : colours.quiet,
      result,
      divider(),
      header,
      ...stages,
    );
  }
  const status = viewer && statusLine(localizer, viewer, whyNotPlayingLine(localizer, game, viewer));
  return container(
    colours.playing,
    header,
    ...stages,
    divider(),
    text(subtext(t('tournament.legend')), status),
    movesOfBracket(localizer, game),
    !viewer && cancelRow(localizer, game),
  );
}

function movesOfBracket(localizer: Localizer, { id, bracket, variant }: PublicTournament): Row {
  const newestRound = Math.max(...runningBouts(bracket).map(({ duel }) => duel.openedIn));
  return moveButtons(localizer, id, newestRound, variant);
}

/** What to tell a reader who has no match in this stage to play. */
function whyNotPlayingLine(
  { t }: Localizer,
  { entrants, bracket }: PublicTournament,
  { userId }: Viewer,
): string | undefined {
  const seed = entrants.indexOf(userId);
  if (seed < 0) return `👀 ${t('tournament.watching')}`;
  if (!survivors(bracket).includes(seed)) return `❌ ${t('tournament.youAreOut')}`;
  return runningBouts(bracket).some(({ seeds }) => seeds.includes(seed))
    ? undefined
    : `✅ ${t('tournament.youAreThrough')}`;
}

function stageLines(
  localizer: Localizer,
  game: PublicTournament,
  stage: readonly Bout<PublicDuel>[],
): Line[] {
  const { t } = localizer;
  const { left } = game.bracket;
  const isLive = game.phase === 'playing' && stage === currentStage(game.bracket);
  const name: Name = (seed) => {
    const player = nameOf(localizer, game, game.entrants[seed]);
    return left.includes(seed) ? strikethrough(player) : player;
  };
  const walkovers = stage.flatMap((bout) => (bout.state === 'walkover' ? [bout.winner] : []));
  const byes = walkovers.filter((seed) => !left.includes(seed)).map(name);
  const gone = walkovers.filter((seed) => left.includes(seed));
  const bouts = stage.flatMap((bout) => {
    if (bout.state === 'walkover') return [];
    const [first, second] = [name(bout.seeds[0]), name(bout.seeds[1])];
    if (bout.state === 'running') {
      return isLive
        ? runningLines(localizer, bout, name, stage.length)
        : [`${first} ${formatScore(bout.duel.match.score)} ${second}`];
    }
    const why = whyLost(localizer, game, bout);
    const result =
      bout.winner === bout.seeds[0]
        ? `🏅 ${bold(first)} ${formatScore(bout.score)} ${strikethrough(second)}${why}`
        : `${strikethrough(first)}${why} ${formatScore(bout.score)} ${bold(second)} 🏅`;
    const next = t(left.includes(bout.winner) ? 'tournament.hasLeft' : 'tournament.advances', {
      player: name(bout.winner),
    });
    // It keeps the two lines that it had while it ran.
    return [result, isLive && subtext(next)];
  });
  return [
    heading(stageName(localizer, stage.length), 3),
    ...bouts,
    byes.length > 0 && subtext(t('tournament.byes', { players: byes.join(', ') })),
    ...gone.map((seed) => subtext(t('tournament.hasLeft', { player: name(seed) }))),
  ];
}

/** What follows the name of a bout's loser, unless they lost on points. */
function whyLost(
  { t }: Localizer,
  { bannedSeeds }: PublicTournament,
  { seeds, winner, reason }: DecidedBout,
): string {
  if (reason === null || reason === 'points') return '';
  const isBan = reason === 'forfeit' && seeds.some((seed) => seed !== winner && bannedSeeds.includes(seed));
  return ` (${t(`tournament.out.${isBan ? 'ban' : reason}`)})`;
}

/** A player's mention with why they are out, or null if they have lost no bout. */
function lossOf(localizer: Localizer, game: PublicTournament, userId: string): string | null {
  const seed = game.entrants.indexOf(userId);
  const decided = game.bracket.stages.flat().filter((bout) => bout.state === 'decided');
  const lost = decided.find(({ seeds, winner }) => seeds.includes(seed) && winner !== seed);
  return lost ? userMention(userId) + whyLost(localizer, game, lost) : null;
}

function runningLines(
  { t, emojiOf }: Localizer,
  { seeds, duel }: RunningBout<PublicDuel>,
  name: Name,
  bouts: number,
): string[] {
  const { match, moved, deadline, tiesInARow } = duel;
  const tiesLeft = TIES_TO_STALEMATE - tiesInARow;
  const [first, second] = moved.map((hasMoved) => (hasMoved ? '✅' : '⏳'));
  const lastMoves = match.recent.at(-1)?.map(emojiOf).join('') ?? '';
  const round =
    tiesLeft <= TIES_WARNED_OF
      ? `⚠️ ${t('tournament.tiesLeft', { count: tiesLeft })}`
      : t('board.round', { round: match.rounds + 1 });
  return [
    `${first} ${name(seeds[0])} ${bold(formatScore(match.score))} ${name(seeds[1])} ${second}`,
    subtext(
      joinWithDots(round, lastMoves.length * bouts <= ROOM_FOR_MOVES && lastMoves, countdown(deadline)),
    ),
  ];
}

function stageName({ t }: Localizer, bouts: number): string {
  if (bouts === 1) return t('tournament.final');
  if (bouts === 2) return t('tournament.semifinals');
  return bouts === 4 ? t('tournament.quarterfinals') : t('tournament.roundOf', { players: bouts * 2 });
}

function closingLines(localizer: Localizer, game: PublicTournament): string[] {
  const { t } = localizer;
  const { phase, bracket, entrants } = game;
  if (phase !== 'over') return [calledOffLine(localizer, game)];
  const champion = championOf(bracket);
  if (champion === undefined) return [t('tournament.noWinner')];
  const player = mentionOf(localizer, entrants[champion]);
  const won = heading(`🏆 ${t('tournament.won', { player })}`, 3);
  if (game.hadTooFewForTitle)
    return [won, subtext(t('tournament.tooFewForTitle', { least: FEWEST_ENTRANTS }))];
  return earnsTitle(bracket, champion) ? [won] : [won, subtext(t('tournament.noTitle'))];
}
