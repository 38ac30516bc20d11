import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { findMove, movesStartingWith } from '../src/discord/interactions/move-words.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { whichForMoveView } from '../src/discord/views/choose-game.js';
import { plainMoveName } from '../src/discord/views/parts.js';
import { findGameForMove } from '../src/referee/actions/find-game.js';
import { kindOf } from '../src/referee/actions/kinds.js';
import { playMove } from '../src/referee/actions/play.js';
import { ALL_MOVES, movesOf } from '../src/rules/variants.js';
import { themedName } from '../src/text/theme.js';
import { named, subcommand } from './options.js';

export const throwMove: Subcommand = {
  data: subcommand('throw').addStringOption((option) =>
    named(option, 'move', 'options.move').setRequired(true).setAutocomplete(true).setMaxLength(100),
  ),

  async execute(context) {
    const { referee, action, options, respond, localizer } = context;
    const { game, choices } = await findGameForMove(referee, action);
    const language = (game ?? choices[0]?.game)?.language;
    if (!language) return { refused: 'noMatch' };
    const move = findMove(
      ALL_MOVES,
      options.getString('move') ?? '',
      [action.locale, language],
      localizer.theme,
    );
    if (!move) return { refused: 'unknownMove', variant: game ? kindOf(game).variant(game) : 'classic' };
    if (!game) return respond.replyPrivately(whichForMoveView(localizer, choices, move));

    // A typed move is for the round that was open when it was sent.
    const seen = { at: action.sentAt };
    return show(context, await playMove(referee, action, game.id, { move, seen }));
  },

  async autocomplete({ referee, action, options, localizer }) {
    const { game } = await findGameForMove(referee, action);
    const moves = game ? movesOf(kindOf(game).variant(game)) : ALL_MOVES;
    const locales = game ? [action.locale, game.language] : [action.locale];
    const matching = movesStartingWith(moves, options.getString('move') ?? '', locales, localizer.theme);
    return matching.map((move) => ({
      name: plainMoveName(localizer, move),
      value: themedName(localizer.theme, move) ?? move,
    }));
  },

  buttons: [
    // A button holds the version of the board that opened its round, so a press never counts for a later one.
    onButton(BUTTONS.move, 'update', async (context, [gameId, version, name]) => {
      const move = ALL_MOVES.find((known) => known === name);
      const outcome = await playMove(context.referee, context.action, gameId, { move, seen: { version } });
      return show(context, outcome);
    }),
  ],
};
