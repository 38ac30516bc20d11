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
  return chooseView(
    localizer,
    t(games.length === 1 ? 'choose.forfeitThis' : 'choose.forfeitWhich'),
    games,
    ({ id }) => button(BUTTONS.forfeit.id(id), t('buttons.forfeit'), ButtonStyle.Danger),
  );
}

export function whichForMoveView(localizer: Localizer, games: readonly ListedGame[], move: Move): Message {
  return chooseView(
    localizer,
    localizer.t(games.length === 1 ? 'choose.moveThis' : 'choose.moveWhich'),
    games,
    (game) => {
      const customId =
        viewsOf(game).moveButtonId?.(game, move) ?? BUTTONS.move.id(game.id, game.version, move);
      return button(customId, plainMoveName(localizer, move), ButtonStyle.Primary);
    },
  );
}

export function whichBoardView(localizer: Localizer, games: readonly ListedGame[]): Message {
  const { t } = localizer;
  return chooseView(localizer, t('choose.boardWhich'), games, ({ id }) =>
    button(BUTTONS.resume.id(id), t('buttons.resume'), ButtonStyle.Primary),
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
  buttonFor: (game: PublicGame) => Button,
): Message {
  const choices = games.map((listed) =>
    section(
      joinWithDots(
        titleOf(localizer, listed),
        'stake' in listed.game && stakeLine(localizer, listed.game.stake),
      ),
      buttonFor(listed.game),
    ),
  );
  return {
    components: [
      text(question),
      ...choices,
      text(subtext(localizer.t('choose.legend'))),
      row(button(BUTTONS.dismiss.id(), localizer.t('buttons.cancel'))),
    ],
  };
}

function titleOf(localizer: Localizer, { game, waitsForUser }: ListedGame): string {
  return `${waitsForUser ? '👉' : '⏳'} ${viewsOf(game).title(localizer, withNamesApart(game))}`;
}
