import { type Context, onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { redrawGame, whisperBoard } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { forfeitGame } from '../src/referee/actions/play.js';
import { findOwnGame } from '../src/referee/game/seats.js';
import type { GameUpdate } from '../src/referee/game/transaction.js';
import { subcommand } from './options.js';

export const forfeit: Subcommand = {
  definition: subcommand('forfeit'),
  async run(context) {
    const { referee, action } = context;
    const gameId = await findOwnGame(referee.store, action.place, action.userId);
    if (!gameId) return { refused: 'noMatch' };
    return whisperBoard(context, await forfeitGame(referee, action, gameId), confirmation(context));
  },
  buttons: [
    onButton(BUTTONS.forfeit, 'update', (context, [gameId]) =>
      redrawGame(context, (action) => forfeitGame(context.referee, action, gameId), confirmation(context)),
    ),
  ],
};

function confirmation({ localizer }: Context): (report: GameUpdate) => string {
  return ({ game }) => {
    if (game.kind === 'tournament') return localizer.t('notices.leftTournament');
    return localizer.t(game.phase === 'withdrawn' ? 'notices.withdrawn' : 'notices.forfeited');
  };
}
