import { ButtonStyle } from 'discord.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import { formatScore } from '../../rules/match.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, row, section, text } from './parts.js';
import { playerName } from './plain-text.js';

/** Asks which game to give up, or whether to give up the only one. */
export function whichToForfeitView(localizer: Localizer, games: readonly PublicGame[]): Message {
  const { t } = localizer;
  const choices = games.map((game) =>
    section(
      describeGame(localizer, game),
      button(BUTTONS.forfeit.id(game.id), t('buttons.forfeit'), ButtonStyle.Danger),
    ),
  );
  const question = t(games.length === 1 ? 'choose.forfeitThis' : 'choose.forfeitWhich');
  return { components: [text(question), ...choices, row(button(BUTTONS.dismiss.id(), t('buttons.cancel')))] };
}

function describeGame({ t }: Localizer, game: PublicGame): string {
  if (game.kind === 'tournament') return `🏟️ ${t('tournament.title')}`;
  const { challengerId, opponentId, names, duel } = game;
  const challenger = playerName(challengerId, names[challengerId]);
  const opponent = opponentId && playerName(opponentId, names[opponentId]);
  const score = formatScore(duel.match.score);
  if (game.computer) return `🤖 ${t('solo.versus', { player: challenger })} ${score}`;
  if (!opponent) return `⚔️ ${t('challenge.open', { challenger })}`;
  if (game.phase === 'challenge') return `⚔️ ${t('challenge.direct', { challenger, opponent })}`;
  return `⚔️ ${t('board.versus', { first: challenger, second: opponent })} ${score}`;
}
