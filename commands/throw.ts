import { z } from 'zod';
import { type Context, onButton, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { findMove, movesStartingWith } from '../src/discord/interactions/move-words.js';
import { redrawGame, whisperBoard } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { moveName } from '../src/discord/views/parts.js';
import { variantInPlay } from '../src/referee/actions/boards.js';
import { playMove } from '../src/referee/actions/play.js';
import { findOwnGame } from '../src/referee/game/seats.js';
import { ALL_MOVES, type Move, movesOf } from '../src/rules/variants.js';
import { autocompleteOption, required, subcommand } from './options.js';

const LONGEST_WORD = 100;

export const throwMove: Subcommand = {
  definition: subcommand('throw', required(autocompleteOption('move', 'move', LONGEST_WORD))),

  run: withOptions(z.object({ move: z.string() }), async (context, options) => {
    const { referee, action } = context;
    const gameId = await findOwnGame(referee.store, action.place, action.userId);
    if (!gameId) return { refused: 'noMatch' };
    const move = findMove(ALL_MOVES, options.move, action.locale);
    return whisperBoard(
      context,
      await playMove(referee, action, gameId, { move, seen: { at: action.sentAt } }),
    );
  }),

  async suggest(context) {
    const { options, action, localizer } = context;
    const moves = movesStartingWith(await movesInPlay(context), String(options.move ?? ''), action.locale);
    return moves.map((move) => ({ name: moveName(localizer, move), value: move }));
  },

  buttons: [
    onButton(BUTTONS.move, 'update', (context, [gameId, version, move]) =>
      redrawGame(context, (action) => playMove(context.referee, action, gameId, { move, seen: { version } })),
    ),
  ],
};

async function movesInPlay({ referee, action }: Context): Promise<readonly Move[]> {
  const variant = await variantInPlay(referee, action);
  return variant ? movesOf(variant) : ALL_MOVES;
}
