import { z } from 'zod';
import { inServer, onButton, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { postGame, redrawGame, refuseIfUnseen } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { pressInLobby } from '../src/referee/actions/play.js';
import { MAX_TURN_SECONDS } from '../src/referee/game/tokens.js';
import { openLobby } from '../src/referee/tournament/lobby.js';
import { integerOption, pointsOption, subcommand, terms, variantOption } from './options.js';

const options = terms.extend({ 'turn-seconds': z.int().min(1).max(MAX_TURN_SECONDS).optional() });

export const tournament: Subcommand = {
  definition: subcommand(
    'tournament',
    pointsOption,
    variantOption,
    integerOption('turn-seconds', 'turnSeconds', 1, MAX_TURN_SECONDS),
  ),
  run: withOptions(
    options,
    inServer(
      async (context, { 'turn-seconds': turnSeconds, ...wishes }) =>
        refuseIfUnseen(context) ??
        postGame(context, (action) => openLobby(context.referee, action, { ...wishes, turnSeconds })),
    ),
  ),
  buttons: [
    onButton(BUTTONS.lobby, 'update', (context, [gameId, choice]) =>
      redrawGame(context, (action) => pressInLobby(context.referee, action, gameId, choice)),
    ),
  ],
};
