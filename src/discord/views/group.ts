import { type APIContainerComponent, ButtonStyle, bold, heading, subtext, userMention } from 'discord.js';
import type { PublicGroup } from '../../referee/game/public-game.js';
import { MOST_NAMED } from '../../referee/group/play.js';
import { movesThatStay, REPLAYS_BEFORE_A_LOT, scoreOf } from '../../rules/group.js';
import { emojiOf, movesOf } from '../../rules/variants.js';
import { moveInSentence, variantName } from '../../text/game-words.js';
import { BUTTONS } from './buttons.js';
import type { GameViews } from './game-views.js';
import type { Localizer } from './localizer.js';
import { erasedName, playerName } from './names.js';
import { noticeView } from './notice.js';
import {
  button,
  COLOURS,
  container,
  countdown,
  divider,
  joinWithDots,
  moveName,
  moveRow,
  row,
  signed,
  text,
} from './parts.js';
import { pingView } from './pings.js';
import { stakeFallsLine, stakeLine } from './terms.js';

export const groupViews: GameViews<PublicGroup> = {
  board: groupContainer,
  hasPublicBoard: true,
  title: ({ t }, { group }) => t(`group.title.${group.find}`),
  moveButtonId: ({ id, version }, move) => BUTTONS.groupThrow.id(id, version, move),
  news: ({ t }, _, { userIds, link }) =>
    pingView(userIds, `👥 ${t('pings.group')} ${userIds.map(userMention).join(' ')} ${link}`),
  crowdReply({ t }, { thrown, stale }) {
    if (thrown)
      return noticeView(`${emojiOf(thrown)} ${t('group.throwIsIn', { move: moveInSentence(t, thrown) })}`);
    return stale && noticeView(t('refusals.tooLate'));
  },
};

function groupContainer(localizer: Localizer, game: PublicGroup): APIContainerComponent {
  const { t } = localizer;
  const { id, group, turn, stake, turnSeconds } = game;
  const { variant, find, rounds, ending } = group;
  const header = text(
    subtext(joinWithDots(variantName(t, variant), t('group.seconds', { count: turnSeconds }))),
    heading(`👥 ${t(`group.title.${find}`)}`, 3),
    stakeLine(localizer, stake),
    subtext(t(`group.rule.${find}`)),
  );
  const lastRound = group.lastRound && text(...lastRoundLines(localizer, game, group.lastRound));
  if (ending) {
    const rematch = button(
      BUTTONS.groupRematch.id(id, find, variant, turnSeconds),
      t('buttons.rematch'),
      ButtonStyle.Primary,
    );
    const colour = ending.found ? COLOURS.won : COLOURS.quiet;
    return container(
      colour,
      header,
      lastRound,
      divider(),
      text(...endingLines(localizer, game, ending)),
      row(rematch),
    );
  }
  return container(
    COLOURS.playing,
    header,
    lastRound,
    divider(),
    text(...turnLines(localizer, game)),
    row({ ...button(BUTTONS.reveal.id(id), t('buttons.reveal')), disabled: rounds > 0 }),
    moveRow(localizer, variant, (move) => BUTTONS.groupThrow.id(id, turn.version, move)),
  );
}

function lastRoundLines(
  localizer: Localizer,
  { group }: PublicGroup,
  { counts, idle }: NonNullable<PublicGroup['group']['lastRound']>,
): string[] {
  const { t } = localizer;
  const { variant, find, rounds, replays } = group;
  const staying = movesThatStay(variant, find, counts);
  const moves = movesOf(variant).map((move) => {
    const line = `${moveName(localizer, move)} × ${counts[move] ?? 0}`;
    if (!counts[move]) return line;
    const scored = joinWithDots(line, t('group.score', { score: signed(scoreOf(variant, move, counts)) }));
    return staying.includes(move) ? `${bold(scored)} ◀` : scored;
  });
  return [
    bold(t('group.lastRound', { round: rounds })),
    ...moves,
    ...(idle > 0 ? [subtext(t(`group.idle.${find}`, { idle }))] : []),
    ...(replays > 0 ? [subtext(t('group.replay', { replays, most: REPLAYS_BEFORE_A_LOT }))] : []),
  ];
}

function turnLines(localizer: Localizer, game: PublicGroup): string[] {
  const { t } = localizer;
  const { group, thrownBy, turn, hostId, names } = game;
  const round = bold(t('board.round', { round: group.rounds + 1 }));
  const deadline = subtext(countdown(turn.deadline));
  if (group.rounds === 0) {
    const host = hostId && subtext(t('group.reveal', { host: playerName(hostId, names[hostId]) }));
    const thrown = joinWithDots(
      `✅ ${t('group.thrown', { thrown: thrownBy.length })}`,
      listOf(localizer, game, game.playerIds),
    );
    return [round, t('group.join'), thrown, ...(host ? [host] : []), deadline];
  }
  return [
    round,
    `${t('group.stillIn', { players: group.stillIn.length })} ${listOf(localizer, game, group.stillIn, thrownBy)}`,
    `✅ ${t('group.thrown', { thrown: thrownBy.length })}`,
    deadline,
  ];
}

function listOf(
  { t }: Localizer,
  { names }: PublicGroup,
  userIds: readonly string[],
  ticked: readonly string[] = [],
): string {
  const listed = userIds
    .slice(0, MOST_NAMED)
    .map((id) => `${playerName(id, names[id])}${ticked.includes(id) ? ' ✓' : ''}`);
  const more = userIds.length - listed.length;
  return [...listed, ...(more > 0 ? [t('group.more', { more })] : [])].join(', ');
}

function endingLines(
  localizer: Localizer,
  { group, stake }: PublicGroup,
  { reason, found }: NonNullable<PublicGroup['group']['ending']>,
): (string | null)[] {
  const { t } = localizer;
  if (reason === 'tooFew' || reason === 'unshown') return [bold(t('group.noResult')), t(`group.${reason}`)];
  const player = found ? userMention(found) : erasedName(localizer);
  return [
    heading(`${group.find === 'winner' ? '🏆' : '🏁'} ${t(`group.found.${group.find}`, { player })}`, 3),
    reason === 'lot' ? `🎲 ${t('group.lot', { most: REPLAYS_BEFORE_A_LOT })}` : null,
    stakeFallsLine(localizer, stake, found),
  ];
}
