import type { Move } from '../../rules/variants.js';
import type { Transaction } from '../../store/types.js';
import { type BoardMessage, type Game, games } from '../documents/game.js';
import { playerId } from '../documents/player.js';
import { type PublicGame, toPublic } from './public-game.js';
import type { Action, GameKind, Referee } from './referee.js';
import { isRefusal, type Refusal } from './refusals.js';

/** One attempt at one atomic commit. */
export interface GameTransaction {
  readonly referee: Referee;
  readonly transaction: Transaction;
  readonly now: number;
  /** Null when a clock or an erasure acts. */
  readonly action: Action | null;
}

export interface Reminder {
  readonly userIds: readonly string[];
  readonly deadline: number;
}

export interface Effects {
  /** The action did not count: its round had just ended, or had long ago, or the match was over. */
  readonly stale?: 'double click' | 'old board' | 'over';
  /** The actor's move that now waits in secret. For their eyes only. */
  readonly ownMove?: Move;
  /** Whom a new post of the board should ping. */
  readonly call?: readonly string[];
  readonly reminder?: Reminder;
}

/** What a ruling makes of a game. Handing back the same `game` object means that nothing changed. */
export interface Change<G extends Game = Game> extends Effects {
  readonly game: G;
}

type Passes = Pick<Game, 'board' | 'lastPass'>;

/** What was committed, ready to be shown. */
export interface GameUpdate extends Effects, Passes {
  readonly game: PublicGame;
  /** What the action's own pass replaced. It is stored before its answer is sent, and that may yet fail. */
  readonly replaced?: Passes;
  /** True if the ruling changed what a board would show. */
  readonly changed?: boolean;
}

/** Loads a game, rules on it and commits, all or nothing. A ruling must refuse before it writes. */
export async function changeGame(
  referee: Referee,
  gameId: string,
  action: Action | null,
  rule: (table: GameTransaction, game: Game) => Promise<Change | Refusal>,
): Promise<GameUpdate | Refusal> {
  let changed = false;
  let justEnded = false;
  let replaced: Passes | undefined;
  const step = await referee.store.update(gameId, async (transaction): Promise<Change | Refusal> => {
    const before = await transaction.get(games, gameId);
    if (!before) return { refused: 'gone' };
    const step = await rule({ referee, transaction, now: referee.now(), action }, before);
    if (isRefusal(step)) return step;

    justEnded = before.phase === 'playing' && step.game.endedAt !== null;
    replaced = { board: before.board, lastPass: before.lastPass };
    changed = step.game !== before;
    let game = changed ? { ...step.game, version: before.version + 1 } : before;
    if (action && before.endedAt === null) game = withPassOf(action, game, step);
    if (game !== before) transaction.put(games, gameId, game);
    return { ...step, game };
  });
  if (isRefusal(step)) return step;
  if (justEnded) referee.onEnded(kindOf(step.game));
  return { replaced, changed, ...toGameUpdate(referee, step) };
}

/** Commits a new game under the action's id. A repeat of the action finds the same game. */
export async function createGame(
  referee: Referee,
  action: Action,
  rule: (table: GameTransaction) => Promise<Change | Refusal>,
): Promise<GameUpdate | Refusal> {
  const lane = playerId(action.place.guildId, action.userId);
  const step = await referee.store.update(lane, async (transaction): Promise<Change | Refusal> => {
    const existing = await transaction.get(games, action.id);
    if (existing) return { game: existing };
    const step = await rule({ referee, transaction, now: referee.now(), action });
    if (isRefusal(step)) return step;

    const game = withPassOf(action, { ...step.game, version: step.game.version + 1 }, step);
    transaction.put(games, action.id, game);
    return { ...step, game };
  });
  return isRefusal(step) ? step : toGameUpdate(referee, step);
}

export function toGameUpdate(referee: Referee, { game, ...news }: Change): GameUpdate {
  return { game: toPublic(referee, game), board: game.board, lastPass: game.lastPass, ...news };
}

/** The newest post of a game is its board. Message ids rise with time. */
export function supersedes(post: BoardMessage, board: BoardMessage | null): boolean {
  return BigInt(post.messageId ?? 0) >= BigInt(board?.messageId ?? 0);
}

function withPassOf({ board, pass, place }: Action, game: Game, { ownMove, stale }: Effects): Game {
  if (place.channelId !== game.place.channelId) return game;
  // A public message can name the command that it follows, which must not be one that holds a secret move.
  const lastPass = (ownMove || stale) && !board ? game.lastPass : pass;
  return { ...game, lastPass, board: board && supersedes(board, game.board) ? board : game.board };
}

function kindOf(game: Game): GameKind {
  if (game.kind === 'tournament') return 'tournament';
  return game.computer ? 'solo' : 'duel';
}
