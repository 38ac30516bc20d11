import { inBatches } from '../../base/batch.js';
import { SECOND } from '../../base/time.js';
import type { Seen } from '../../rules/duel.js';
import type { Move } from '../../rules/variants.js';
import { isBanned } from '../documents/ban.js';
import { games } from '../documents/game.js';
import type { GroupGame } from '../documents/group.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { isNewestPost, originalMessage } from '../game/tokens.js';
import type { Change } from '../game/transaction.js';
import { addThrow, type GroupOptions, newGroup, reveal } from '../group/play.js';
import { changeGame, createGame, type Ruling } from './commit.js';
import type { GameUpdate } from './game-update.js';
import { actOnLiveGame } from './play.js';

/** A token this fresh outlasts the longest round. Renewing it costs a throw one more call, so it is rare. */
const RENEW_BOARD_TOKEN_AFTER = 30 * SECOND;

interface Throw {
  readonly action: Action;
  readonly move: Move;
  readonly seen: Seen;
}

/** What became of one throw. */
export interface ThrowOutcome {
  readonly result: { readonly move: Move } | Refusal;
  /** If its `answerOn` is set, this press must answer by drawing the board. */
  readonly update: GameUpdate;
  /** One throw of each commit has to bring the board up to date, and send the pings. */
  readonly showsCommit: boolean;
  readonly endedRound: boolean;
}

export type ThrowInGroup = (gameId: string, sent: Throw) => Promise<ThrowOutcome | Refusal>;

export function openGroup(referee: Referee, action: Action, options: GroupOptions): Ruling {
  return createGame(referee, action, (tx) => newGroup(tx, action, options));
}

/** Everyone may press Rematch, so a press while the new group is open must not open another. */
export function reopenGroup(referee: Referee, action: Action, gameId: string, options: GroupOptions): Ruling {
  return createGame(referee, action, async (tx) => {
    const old = await tx.get(games, gameId);
    if (old?.kind !== 'group') return newGroup(tx, action, options);
    const newer = old.rematchId === null ? undefined : await tx.get(games, old.rematchId);
    if (newer?.endedAt === null) return { refused: 'rematchOpen' };
    const change = await newGroup(tx, action, { ...options, stake: old.stake ?? undefined });
    if (!isRefusal(change)) tx.put(games, gameId, { ...old, rematchId: action.id });
    return change;
  });
}

export function revealGroup(referee: Referee, action: Action, gameId: string): Ruling {
  return actOnLiveGame(referee, action, gameId, async (tx, game) =>
    game.kind === 'group' ? reveal(tx, game, action.userId) : { refused: 'unknown' },
  );
}

/** Five hundred commits to one document would take too long, so the throws that arrive together share one. */
export function createGroupThrows(referee: Referee): ThrowInGroup {
  return inBatches((gameId, throws: readonly Throw[]) => commitThrows(referee, gameId, throws));
}

async function commitThrows(
  referee: Referee,
  gameId: string,
  throws: readonly Throw[],
): Promise<(ThrowOutcome | Refusal)[]> {
  const speaker = throws.findLast(({ action }) => action.pressed?.isPrivate === false) ?? throws.at(-1);
  let results: ThrowOutcome['result'][] = [];
  let endedRound = false;
  let drawsBoard = false;

  const update = await changeGame(referee, gameId, null, async (tx, before) => {
    if (before.kind !== 'group') return { refused: 'unknown' };
    // Reading these first makes it one call to the database, and not one for each throw.
    await Promise.all(throws.map(({ action }) => isBanned(tx, before.place.guildId, action.userId)));
    let change: Change<GroupGame> = { game: before };
    results = [];
    for (const { action, move, seen } of throws) {
      const isOver = change.game.endedAt !== null;
      const next = isOver
        ? ({ refused: 'tooLate' } as const)
        : await addThrow({ ...tx, action }, change.game, action.userId, { move, seen });
      results.push(isRefusal(next) ? next : { move });
      if (!isRefusal(next)) change = { ...change, ...next };
    }
    const { game } = change;
    endedRound = game.turn !== before.turn || game.endedAt !== before.endedAt;
    const press = speaker?.action.pressed?.isPrivate === false ? speaker.action : undefined;
    if (!press) return change;

    const post = originalMessage(press.token, press.pressed?.messageId);
    const isOldPost = !isNewestPost(post, game.board);
    drawsBoard = isOldPost || tx.now >= (game.board?.issuedAt ?? 0) + RENEW_BOARD_TOKEN_AFTER;
    if (game === before && (!drawsBoard || game.endedAt !== null)) return change;
    const board =
      drawsBoard && !isOldPost
        ? post
        : game.board && { ...game.board, messageId: game.board.messageId ?? post.messageId };
    return { ...change, game: { ...game, board, lastPass: press.token, clockSkew: press.clockSkew } };
  });

  return throws.map((sent, position) => {
    if (isRefusal(update)) return update;
    const showsCommit = sent === speaker;
    const answerOn = showsCommit && drawsBoard ? 'pressed board' : undefined;
    return {
      result: results[position] ?? { refused: 'unknown' },
      update: { ...update, answerOn },
      showsCommit,
      endedRound,
    };
  });
}
