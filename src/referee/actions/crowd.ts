import { inBatches } from '../../base/batch.js';
import { joinAll } from '../arena/join.js';
import { commit, type Ruling } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { type Throw, throwAll } from '../group/play.js';

/** The two actions that hundreds take at the same moment. Those that arrive together share one commit. */
export interface CrowdActions {
  throwInGroup(gameId: string, sent: Throw): Promise<Ruling>;
  joinArena(arenaId: string, action: Action): Promise<Ruling>;
}

export function createCrowdActions(referee: Referee): CrowdActions {
  return {
    throwInGroup: inBatches((id, throws: readonly Throw[]) =>
      commit(referee, id, null, (tx) => throwAll(tx, id, throws)),
    ),
    joinArena: inBatches((id, actions: readonly Action[]) =>
      commit(referee, id, null, (tx) => joinAll(tx, id, actions)),
    ),
  };
}
