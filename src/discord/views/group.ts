import { ButtonStyle, bold, heading, subtext } from 'discord.js';
import type { PublicGroup } from '../../referee/game/public-game.js';
import { MOST_NAMED } from '../../referee/group/play.js';
import { movesThatStay, REPLAYS_BEFORE_A_LOT, scoreOf } from '../../rules/group.js';
import { movesOf } from '../../rules/variants.js';
import { moveInSentence, variantName } from '../../text/game-words.js';
import { BUTTONS, stakeMarkOf } from './buttons.js';
import type { GameViews } from './game-views.js';
import type { Localizer } from './localizer.js';
import { mentionOf, nameOf, playerName } from './names.js';
import { noticeView } from './notice.js';
import {
  button,
  type Container,
  container,
  countdown,
  divider,
  joinWithDots,
  type Line,
  moveName,
  moveRow,
  type Row,
  row,
  signed,
  text,
} from './parts.js';
import { mentions, pingView, resultView } from './pings.js';
import { stakeLine, stakeResultLine } from './terms.js';

export const groupViews: GameViews<PublicGroup> = {
  board: groupContainer,
  hasPublicBoard: true,
  title: ({ t }, { group }) => t(`group.title.${group.find}`),
  moveButtonId: ({ id, version }, move) => BUTTONS.groupThrow.id(id, version, move),
  postedAnewFor: ['round', 'result'],

  news(localizer, game, news) {
    const { t } = localizer;
    const { about, userIds, link } = news;
    const { ending, stillIn } = game.group;
    if (ending) {
      const lines = [
        ...endingLines(localizer, game, ending),
        ending.found && idleLine(localizer, game, userIds),
      ];
      return resultView(localizer, news, lines, rematchRow(localizer, game));
    }
    // A first throw accepts the stake, so it is made on the board, which shows that.
    if (about === 'start') {
      const host = nameOf(localizer, game, game.hostId);
      return pingView(userIds, `👥 ${t('pings.groupRematch', { host })} ${link} ${mentions(userIds)}`);
    }
    const toThrow = userIds.filter((userId) => stillIn.includes(userId));
    const { content } = text(
      `👥 ${t('pings.group')}`,
      `${stillInLabel(localizer, game)} ${mentions(toThrow)}`,
      idleLine(localizer, game, userIds),
    );
    return pingView(userIds, content, throwRow(localizer, game));
  },

  crowdReply({ t, emojiOf }, { thrown, stale }) {
    if (thrown)
      return noticeView(`${emojiOf(thrown)} ${t('group.throwIsIn', { move: moveInSentence(t, thrown) })}`);
    return stale && noticeView(t('refusals.tooLate'));
  },
};

function groupContainer(localizer: Localizer, game: PublicGroup): Container {
  const { t, colours } = localizer;
  const { id, group, stake, turnSeconds } = game;
  const { variant, find, rounds, ending } = group;
  const title = `👥 ${t(`group.title.${find}`)}`;
  const lastRound = text(...lastRoundLines(localizer, game));
  if (ending) {
    const result = text(...endingLines(localizer, game, ending), subtext(title));
    return container(
      ending.found ? colours.won : colours.quiet,
      result,
      lastRound,
      rematchRow(localizer, game),
    );
  }
  const rule = subtext(t(`group.rule.${find}`));
  const terms = subtext(joinWithDots(variantName(t, variant), t('group.seconds', { count: turnSeconds })));
  return container(
    colours.playing,
    text(rounds === 0 && terms, heading(title, 3), stakeLine(localizer, stake), rounds === 0 && rule),
    lastRound,
    divider(),
    text(...turnLines(localizer, game)),
    throwRow(localizer, game),
    rounds === 0 && row(button(BUTTONS.reveal.id(id), t('buttons.reveal'))),
  );
}

function throwRow(localizer: Localizer, { id, group, turn }: PublicGroup): Row {
  return moveRow(localizer, group.variant, (move) => BUTTONS.groupThrow.id(id, turn.version, move));
}

function rematchRow({ t }: Localizer, { id, group, turnSeconds, stake }: PublicGroup): Row {
  const customId = BUTTONS.groupRematch.id(id, group.find, group.variant, turnSeconds, ...stakeMarkOf(stake));
  return row(button(customId, t('buttons.rematch'), ButtonStyle.Primary));
}

function lastRoundLines(localizer: Localizer, game: PublicGroup): Line[] {
  const { t } = localizer;
  const { variant, find, rounds, replays, lastRound } = game.group;
  if (!lastRound) return [];
  const { counts, idle, players } = lastRound;
  const staying = movesThatStay(variant, find, counts);
  const moves = movesOf(variant).flatMap((move) => {
    if (!counts[move]) return [];
    const score = signed(scoreOf(variant, move, counts));
    const line = joinWithDots(`${moveName(localizer, move)} × ${counts[move]}`, t('group.score', { score }));
    const throwers = players.filter((player) => player.move === move).map(({ userId }) => userId);
    return [
      staying.includes(move) ? `${bold(line)} ◀` : line,
      throwers.length > 0 && subtext(listOf(localizer, game, throwers)),
    ];
  });
  const idlers = players.filter(({ wasIdle }) => wasIdle).map(({ userId }) => userId);
  return [
    bold(t('group.lastRound', { round: rounds })),
    ...moves,
    idle > 0 && subtext(t(`group.idle.${find}`, { idle: listOf(localizer, game, idlers) || idle })),
    replays > 0 && subtext(t('group.replay', { replays, most: REPLAYS_BEFORE_A_LOT })),
  ];
}

function turnLines(localizer: Localizer, game: PublicGroup): Line[] {
  const { t } = localizer;
  const { group, thrownBy, turn, hostId, names, playerIds } = game;
  const round = bold(t('board.round', { round: group.rounds + 1 }));
  const thrown = `✅ ${t('group.thrown', { thrown: thrownBy.length })}`;
  const deadline = subtext(countdown(turn.deadline));
  if (group.rounds > 0) {
    const stillIn = `${stillInLabel(localizer, game)} ${listOf(localizer, game, group.stillIn, thrownBy)}`;
    return [round, stillIn, thrown, deadline];
  }
  const host = hostId && subtext(t('group.reveal', { host: playerName(hostId, names[hostId]) }));
  return [round, t('group.join'), joinWithDots(thrown, listOf(localizer, game, playerIds)), host, deadline];
}

function stillInLabel({ t }: Localizer, { group }: PublicGroup): string {
  return t(`group.stillIn.${group.find}`, { players: group.stillIn.length });
}

/** Names those of the pinged who let the last round go by. A large round lists nobody, but pings no others who are out. */
function idleLine({ t }: Localizer, { group }: PublicGroup, pinged: readonly string[]): string | null {
  const { find, stillIn, lastRound } = group;
  const idle = pinged.filter(
    (id) => lastRound?.players.find(({ userId }) => userId === id)?.wasIdle ?? !stillIn.includes(id),
  );
  return idle.length > 0 ? t(`group.idle.${find}`, { idle: mentions(idle) }) : null;
}

function listOf(
  localizer: Localizer,
  game: PublicGroup,
  userIds: readonly string[],
  ticked: readonly string[] = [],
): string {
  const listed = userIds
    .slice(0, MOST_NAMED)
    .map((id) => `${nameOf(localizer, game, id)}${ticked.includes(id) ? ' ✓' : ''}`);
  const more = userIds.length - listed.length;
  return [...listed, ...(more > 0 ? [localizer.t('group.more', { more })] : [])].join(', ');
}

function endingLines(
  localizer: Localizer,
  { group, stake, hasLostPlayer }: PublicGroup,
  { reason, found }: NonNullable<PublicGroup['group']['ending']>,
): Line[] {
  const { t } = localizer;
  if (reason === 'tooFew' || reason === 'unshown')
    return [
      bold(t('group.noResult')),
      t(`group.${reason === 'tooFew' && hasLostPlayer ? 'removed' : reason}`),
    ];
  const player = mentionOf(localizer, found);
  return [
    heading(`${group.find === 'winner' ? '🏆' : '🏁'} ${t(`group.found.${group.find}`, { player })}`, 3),
    reason === 'lot' ? `🎲 ${t('group.lot', { most: REPLAYS_BEFORE_A_LOT })}` : null,
    hasLostPlayer && t('group.lostPlayer'),
    stakeResultLine(localizer, stake, player, group.find),
  ];
}
