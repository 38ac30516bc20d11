import { callOff } from '../arena/clock.js';
import type { Ruling } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { refuseUnlessInCharge } from '../game/terms.js';
import { closeTournament } from '../tournament/bouts.js';
import { actOnLiveGame } from './play.js';

/** Calls off a tournament or an arena. Until that is confirmed, it only refuses someone who may not. */
export function cancelGame(
  referee: Referee,
  action: Action,
  gameId: string,
  step: 'ask' | 'confirm',
): Promise<Ruling> {
  return actOnLiveGame(referee, action, gameId, async (tx, game) => {
    if (game.kind !== 'arena' && game.kind !== 'tournament') return { refused: 'unknown' };
    const refusal = refuseUnlessInCharge(game, action);
    if (refusal || step === 'ask') return refusal ?? { game };
    const closed = await (game.kind === 'arena'
      ? callOff(tx, game, 'cancelled')
      : closeTournament(tx, game, 'cancelled'));
    return { game: { ...closed, cancelledBy: action.userId } };
  });
}
