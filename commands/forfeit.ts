import { BUTTONS } from '../src/discord/buttons.js';
import { type Context, onButton, type Subcommand } from '../src/discord/command.js';
import { redrawGame, whisperBoard } from '../src/discord/show.js';
import { forfeitGame } from '../src/referee/play.js';
import { findOwnGame } from '../src/referee/seats.js';
import type { Report } from '../src/referee/table.js';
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

function confirmation({ voice }: Context): (report: Report) => string {
  return ({ game }) => {
    if (game.kind === 'tournament') return voice.t('notices.leftTournament');
    return voice.t(game.phase === 'withdrawn' ? 'notices.withdrawn' : 'notices.forfeited');
  };
}
