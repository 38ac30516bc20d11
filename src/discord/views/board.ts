import type { APIContainerComponent } from 'discord.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import { arenaContainer } from './arena.js';
import { challengeContainer, challengePing } from './challenge.js';
import { entrantContainer } from './entrant.js';
import { groupContainer } from './group.js';
import { lobbyContainer } from './lobby.js';
import type { Localizer } from './localizer.js';
import { matchContainer } from './match.js';
import type { Message } from './message.js';
import { bracketContainer } from './tournament.js';
import type { Viewer } from './viewer.js';

// Discord keeps the bottom of a message still as it grows. So on every board the move buttons come last,
// and the lines above them are as many in every round, which keeps the buttons under the player's thumb.

export function boardView(localizer: Localizer, game: PublicGame): Message {
  return { components: [containerOf(localizer, game)] };
}

export function privateBoardView(localizer: Localizer, game: PublicGame, viewer: Viewer): Message {
  return { components: [containerOf(localizer, game, viewer)] };
}

/** A challenge that pings is posted as plain text, and becomes a board with its first change. */
export function firstPostView(localizer: Localizer, game: PublicGame, pings?: readonly string[]): Message {
  return pings && game.kind === 'match' ? challengePing(localizer, game, pings) : boardView(localizer, game);
}

function containerOf(localizer: Localizer, game: PublicGame, viewer?: Viewer): APIContainerComponent {
  switch (game.kind) {
    case 'match': {
      const wasAccepted = game.phase === 'playing' || game.phase === 'over';
      return (wasAccepted ? matchContainer : challengeContainer)(localizer, game, viewer);
    }
    case 'arena':
      return arenaContainer(localizer, game, viewer);
    case 'entrant':
      return entrantContainer(localizer, game, viewer);
    case 'group':
      return groupContainer(localizer, game);
    case 'tournament':
      return (game.bracket.stages.length > 0 ? bracketContainer : lobbyContainer)(localizer, game, viewer);
  }
}
