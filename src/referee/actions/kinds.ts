import { entrantKind } from '../arena/entrant-kind.js';
import { arenaKind } from '../arena/kind.js';
import type { Game, GameOf } from '../documents/game.js';
import type { GameTransaction } from '../game/commit.js';
import type { GameKind, IdlePlayer } from '../game/kind.js';
import type { PlayedAs } from '../game/referee.js';
import { groupKind } from '../group/kind.js';
import { matchKind } from '../match/kind.js';
import { tournamentKind } from '../tournament/kind.js';

const KINDS: { [K in keyof GameOf]: GameKind<GameOf[K]> } = {
  match: matchKind,
  tournament: tournamentKind,
  group: groupKind,
  arena: arenaKind,
  entrant: entrantKind,
};

export function kindOf<K extends keyof GameOf>(game: { readonly kind: K }): GameKind<GameOf[K]> {
  return KINDS[game.kind];
}

/** The game if it is over, having ended it first if its time has run out. Undefined means that it goes on. */
export async function endIfOutOfTime(tx: GameTransaction, game: Game): Promise<Game | undefined> {
  return game.endedAt === null ? kindOf(game).endIfOutOfTime(tx, game) : game;
}

/** What a game was played as, if this change ended it after play had begun. */
export function endedAs(game: Game, before: Game | undefined): PlayedAs | undefined {
  const hasJustEnded = game.endedAt !== null && !before?.endedAt;
  return hasJustEnded && (before?.phase === 'playing' || game.phase === 'over')
    ? kindOf(game).playedAs(game)
    : undefined;
}

/** Those of `userIds` who have yet to move in the round that was open at `version`. */
export function stillIdle(
  game: Game,
  { userIds, version }: { userIds: readonly string[]; version: number },
): IdlePlayer[] {
  const idle = game.endedAt === null ? kindOf(game).idlePlayers(game) : [];
  return idle.filter(({ userId, openedIn }) => openedIn <= version && userIds.includes(userId));
}
