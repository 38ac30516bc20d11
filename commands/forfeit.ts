import { BUTTONS } from '../src/discord/buttons.js';
import { type Context, onButton, type Subcommand } from '../src/discord/command.js';
import { redrawGame, whisperBoard } from '../src/discord/show.js';
import { forfeitGame } from '../src/referee/play.js';
import { isRefusal } from '../src/referee/refusals.js';
import { findOwnGame } from '../src/referee/seats.js';
import type { Report } from '../src/referee/table.js';
import { subcommand } from './options.js';

export const forfeit: Subcommand = {
  definition: subcommand('forfeit'),
  async run(context) {
    const { referee, action } = context;
    const gameId = await findOwnGame(referee.store, action.place, action.userId);
    if (!gameId) return { refused: 'noMatch' };
    const report = await forfeitGame(referee, action, gameId);
    if (isRefusal(report)) return report;
    await whisperBoard(context, report, confirmation(context, report));
    return undefined;
  },
  buttons: [
    onButton(BUTTONS.forfeit, 'update', (context, [gameId]) =>
      redrawGame(
        context,
        (action) => forfeitGame(context.referee, action, gameId),
        (report) => confirmation(context, report),
      ),
    ),
  ],
};

function confirmation({ voice }: Context, { game }: Report): string {
  if (game.kind === 'tournament') return voice.t('notices.leftTournament');
  return voice.t(game.phase === 'withdrawn' ? 'notices.withdrawn' : 'notices.forfeited');
}
