import { type Game, games, usersNamedIn } from '../documents/game.js';
import { playerId } from '../documents/player.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { isNewestPost, originalMessage, tokensOf } from '../game/tokens.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { type GameUpdate, toGameUpdate } from './game-update.js';
import { kindOf } from './kinds.js';

/** Every action either updates its game or is refused. */
export type Ruling = Promise<GameUpdate | Refusal>;

/** Commits a new game under the action's id. A repeat of the action finds the same game. */
export function createGame(
  referee: Referee,
  action: Action,
  create: (tx: GameTransaction) => Promise<Change | Refusal>,
): Ruling {
  return commit(referee, playerId(action.place.guildId, action.userId), action, async (tx) => {
    const before = await tx.get(games, action.id);
    const change = before ? { game: before } : await create(tx);
    if (isRefusal(change)) return change;
    return save(tx, before, change, action.audience === 'wouldBePrivate' ? 'private board' : 'new board');
  });
}

/** Loads a game, changes it and commits, all or nothing. */
export function changeGame(
  referee: Referee,
  gameId: string,
  action: Action | null,
  apply: (tx: GameTransaction, game: Game) => Promise<Change | Refusal>,
): Ruling {
  return commit(referee, gameId, action, async (tx) => {
    const before = await tx.get(games, gameId);
    if (!before) return { refused: 'gone' };
    const change = await apply(tx, before);
    if (isRefusal(change)) return change;
    return save(tx, before, change, action?.pressed?.isPrivate === false ? 'pressed board' : 'private board');
  });
}

/** Runs `work` as one commit, and only then makes its announcements. */
export async function commit<T>(
  referee: Referee,
  queueKey: string,
  action: Action | null,
  work: (tx: GameTransaction) => Promise<T>,
): Promise<T> {
  const { tx, outcome } = await referee.store.update(queueKey, async (transaction) => {
    const tx: GameTransaction = { referee, action, now: referee.now(), afterCommit: [], ...transaction };
    return { tx, outcome: await work(tx) };
  });
  for (const announce of tx.afterCommit) announce();
  return outcome;
}

function save(
  tx: GameTransaction,
  before: Game | undefined,
  change: Change,
  answerOn: GameUpdate['answerOn'],
): GameUpdate {
  const { referee, action } = tx;
  const changed = change.game !== before;
  let game = changed ? { ...change.game, version: change.game.version + 1 } : change.game;
  if (action && !before?.endedAt) game = withToken(game, action, answerOn, change);
  if (game !== before) {
    game = withoutOutsiders(game);
    tx.put(games, game.id, game);
  }
  if (before?.phase === 'playing' && game.endedAt !== null) {
    const playedAs = kindOf(game).playedAs(game);
    tx.afterCommit.push(() => referee.onEnded(playedAs));
  }
  const earlierTokens = before && tokensOf(before);
  const update = toGameUpdate(referee, { ...change, game });
  return { changed, actorId: action?.userId, answerOn, earlierTokens, ...update };
}

/** Stores the action's token with the board that its answer will draw, so that later changes can edit it. */
function withToken(game: Game, action: Action, answerOn: GameUpdate['answerOn'], { stale }: Change): Game {
  const { token, userId, locale, pressed, place } = action;
  if (place.channelId !== game.place.channelId) return game;
  if (answerOn !== 'private board') {
    const post = originalMessage(token, answerOn === 'pressed board' ? pressed?.messageId : null);
    return { ...game, lastPass: token, board: isNewestPost(post, game.board) ? post : game.board };
  }
  // Discord names the command that a follow-up belongs to, which must not be one that holds a hidden move.
  const holdsMove = stale || kindOf(game).hiddenMove(game, userId);
  return {
    ...game,
    lastPass: holdsMove ? game.lastPass : token,
    privateBoards: { ...game.privateBoards, [userId]: { ...originalMessage(token), locale } },
  };
}

/** An erasure finds a game by the users that it names, so it must not keep anyone else's private board. */
function withoutOutsiders(game: Game): Game {
  const named = usersNamedIn(game);
  const privateBoards = Object.entries(game.privateBoards).filter(([userId]) => named.has(userId));
  return { ...game, privateBoards: Object.fromEntries(privateBoards) };
}
