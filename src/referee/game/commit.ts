// Every change to a game is made here: load it, let the game's own code decide, and write the result in one
// atomic commit. Nothing here talks to Discord. After the commit it calls `referee.onChange`, which
// `game-service.ts` points at `markDirty` in `board-loop.ts`.

import type { Move } from '../../rules/variants.js';
import type { Transaction } from '../../store/types.js';
import type { en } from '../../text/languages/en.js';
import { deletedSoonAfterEnd, type Game, games, withoutNonPlayers } from '../documents/game.js';
import { playerId } from '../documents/player.js';
import type { Action, Referee } from './referee.js';
import { isRefusal, type Refusal } from './refusals.js';

/** This is enough for every player of a tournament to press twice while another copy of the bot lags behind. */
const ACTIONS_KEPT_PER_PLAYER = 3;

/** One attempt at one commit. It runs again if what it read has changed, so it must only read and write. */
export interface GameTransaction extends Transaction {
  readonly referee: Referee;
  readonly now: number;
  /** Null when an alarm, a ban or an erasure makes the change. */
  readonly action: Action | null;
  /** What to do if, and only if, this attempt is committed. */
  readonly afterCommit: (() => void)[];
}

/** A game's next state, with what the answer to the action should say besides. */
export interface Change<G extends Game = Game> {
  /** Handing back the same object means that nothing changed. */
  readonly game: G;
  /** True if no board would show the difference, so that none is edited. */
  readonly isInvisible?: boolean;
  /** The action did not count, because its round had just ended, had ended long ago, or the game was over. */
  readonly stale?: 'double click' | 'old board' | 'game over';
  /** A sentence of the catalogue's `notices`, for the actor alone. */
  readonly notice?: keyof typeof en.notices | undefined;
  /** The throw that a group has taken. */
  readonly thrown?: Move;
  /** True if the action would begin a match, and the host must be asked first. */
  readonly needsApproval?: boolean;
  /** Whom a new game's first post pings. */
  readonly pings?: readonly string[];
}

/** A change that has been committed. */
export interface Outcome extends Change {
  readonly isNewGame?: boolean;
  /** True if this same action had been committed before, as by another copy of the bot. */
  readonly isRepeat?: boolean;
}

/** Every action is either committed or refused. */
export type Ruling = Outcome | Refusal;

/** Commits a new game under the action's id, or hands back the refusal that `create` gave. */
export function createGame<R extends { readonly refused: string }>(
  referee: Referee,
  action: Action,
  create: (tx: GameTransaction) => Promise<Change | R>,
  queueKey: string = playerId(action.place.guildId, action.userId),
): Promise<Outcome | R> {
  const isFlood = referee.startsTooManyGames(action.userId);
  return commit(referee, queueKey, action, async (tx) => {
    const existing = await tx.get(games, action.id);
    if (existing) return { game: existing, isNewGame: true, isRepeat: true };
    const change = await create(tx);
    if (isRefusal(change)) return change;
    const game = withAction(isFlood ? deletedSoonAfterEnd(change.game) : change.game, action);
    return { isNewGame: true, ...change, game: saveGame(tx, undefined, game) };
  });
}

/** Loads a game, changes it and commits, all or nothing. */
export function changeGame(
  referee: Referee,
  gameId: string,
  action: Action | null,
  decide: (tx: GameTransaction, game: Game) => Promise<Change | Refusal>,
): Promise<Ruling> {
  return commit(referee, gameId, action, async (tx) => {
    const before = await tx.get(games, gameId);
    if (!before) return { refused: 'gone' };
    if (action && before.recentActions.includes(action.id)) return { game: before, isRepeat: true };
    const change = await decide(tx, before);
    if (isRefusal(change)) return change;

    const isInvisible = change.isInvisible || change.game === before;
    const game = action && before.endedAt === null ? withAction(change.game, action) : change.game;
    return { ...change, game: saveGame(tx, before, game, { isInvisible }) };
  });
}

/** Runs `work` as one commit. Commits with the same `queueKey` wait for each other instead of conflicting. */
export async function commit<T>(
  referee: Referee,
  queueKey: string,
  action: Action | null,
  work: (tx: GameTransaction) => Promise<T>,
): Promise<T> {
  const { tx, result } = await referee.store.update(queueKey, async (transaction) => {
    const tx: GameTransaction = { referee, action, now: referee.now(), afterCommit: [], ...transaction };
    return { tx, result: await work(tx) };
  });
  for (const followUp of tx.afterCommit) followUp();
  return result;
}

/** Writes a game as part of a commit. Its version rises with every change that a board would show. */
export function saveGame(
  tx: GameTransaction,
  before: Game | undefined,
  after: Game,
  { isInvisible = false } = {},
): Game {
  if (after === before) return after;
  // An erasure finds a game by its players, so it must keep nothing of anyone else.
  const game = withoutNonPlayers(isInvisible ? after : { ...after, version: after.version + 1 });
  tx.put(games, game.id, game);
  if (!isInvisible) tx.afterCommit.push(() => tx.referee.onChange(game, before));
  return game;
}

/** Remembers an action, so that it counts once if it arrives twice, and its user's name for the boards. */
export function withAction<G extends Game>(game: G, { id, userId, name, clockSkew }: Action): G {
  const names = game.names[userId] === name ? game.names : { ...game.names, [userId]: name };
  const recentActions = [...game.recentActions, id].slice(
    -ACTIONS_KEPT_PER_PLAYER * Object.keys(names).length,
  );
  return { ...game, names, recentActions, clockSkew };
}
