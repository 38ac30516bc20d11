import { ButtonStyle, heading, subtext } from 'discord.js';
import type { ListedGame } from '../../referee/actions/find-game.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import type { Move } from '../../rules/variants.js';
import { viewsOf, withNamesApart } from './board.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { type Button, button, joinWithDots, linkTo, plainMoveName, row, section, text } from './parts.js';
import { stakeLine } from './terms.js';

/** Asks which game to give up, or whether to give up the only one. */
export function whichToForfeitView(localizer: Localizer, games: readonly ListedGame[]): Message {
  const { t } = localizer;
  const question = t(games.length === 1 ? 'choose.forfeitThis' : 'choose.forfeitWhich');
  return chooseView(localizer, question, games, ({ game, waitsForUser }) =>
    giveUpButton(localizer, game.id, game.phase, { isInvited: waitsForUser }),
  );
}

/** A game that has yet to begin is given up without a loss, and its button says so. */
export function giveUpButton(
  { t }: Localizer,
  gameId: string,
  phase: PublicGame['phase'],
  { isInvited = false } = {},
): Button {
  if (phase !== 'challenge' && phase !== 'lobby')
    return button(BUTTONS.forfeit.id(gameId), t('buttons.forfeit'), ButtonStyle.Danger);
  const label = phase === 'lobby' ? 'leave' : isInvited ? 'decline' : 'withdraw';
  return button(BUTTONS.forfeit.id(gameId, phase), t(`buttons.${label}`), ButtonStyle.Danger);
}

export function whichForMoveView(localizer: Localizer, games: readonly ListedGame[], move: Move): Message {
  const question = localizer.t(games.length === 1 ? 'choose.moveThis' : 'choose.moveWhich');
  return chooseView(localizer, question, games, ({ game }) => {
    const customId = viewsOf(game).moveButtonId?.(game, move) ?? BUTTONS.move.id(game.id, game.version, move);
    return button(customId, plainMoveName(localizer, move), ButtonStyle.Primary);
  });
}

export function whichBoardView(localizer: Localizer, games: readonly ListedGame[]): Message {
  const { t } = localizer;
  return chooseView(localizer, t('choose.boardWhich'), games, ({ game }) =>
    button(BUTTONS.resume.id(game.id), t('buttons.resume'), ButtonStyle.Primary),
  );
}

export function gameListView(localizer: Localizer, games: readonly ListedGame[]): Message {
  const { t } = localizer;
  const lines = games.map((listed) =>
    joinWithDots(titleOf(localizer, listed), linkTo(listed.game.place, listed.messageId)),
  );
  return { components: [text(heading(t('choose.yourGames'), 3), ...lines, subtext(t('choose.legend')))] };
}

function chooseView(
  localizer: Localizer,
  question: string,
  games: readonly ListedGame[],
  buttonFor: (listed: ListedGame) => Button,
): Message {
  const { t } = localizer;
  const choices = games.map((listed) => {
    const stake = 'stake' in listed.game && stakeLine(localizer, listed.game.stake);
    return section(joinWithDots(titleOf(localizer, listed), stake), buttonFor(listed));
  });
  const cancel = row(button(BUTTONS.dismiss.id(), t('buttons.cancel')));
  return { components: [text(question), ...choices, text(subtext(t('choose.legend'))), cancel] };
}

function titleOf(localizer: Localizer, { game, waitsForUser }: ListedGame): string {
  return `${waitsForUser ? '👉' : '⏳'} ${viewsOf(game).title(localizer, withNamesApart(game))}`;
}
