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
import type { Change, GameTransaction } from '../game/transaction.js';
import { addThrow } from '../group/play.js';
import { commit, saveChange } from './commit.js';
import type { GameUpdate } from './game-update.js';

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
  /** True for the one throw of each commit that has to bring the board up to date, and send the pings. */
  readonly showsCommit: boolean;
  readonly endedRound: boolean;
}

export type ThrowInGroup = (gameId: string, sent: Throw) => Promise<ThrowOutcome | Refusal>;

/** Five hundred commits to one document would take too long, so the throws that arrive together share one. */
export function createGroupThrows(referee: Referee): ThrowInGroup {
  return inBatches((gameId, throws: readonly Throw[]) =>
    commit(referee, gameId, null, (tx) => throwAll(tx, gameId, throws)),
  );
}

async function throwAll(
  tx: GameTransaction,
  gameId: string,
  throws: readonly Throw[],
): Promise<(ThrowOutcome | Refusal)[]> {
  const before = await tx.get(games, gameId);
  if (before?.kind !== 'group') return throws.map(() => ({ refused: 'gone' }));
  // Reading these first makes it one call to the database, and not one for each throw.
  await Promise.all(throws.map(({ action }) => isBanned(tx, before.place.guildId, action.userId)));

  let change: Change<GroupGame> = { game: before };
  const results: ThrowOutcome['result'][] = [];
  for (const { action, move, seen } of throws) {
    const next = await addThrow({ ...tx, action }, change.game, action.userId, { move, seen });
    results.push(isRefusal(next) ? next : { move });
    if (!isRefusal(next)) change = { ...change, ...next };
  }

  // Only a press on the public board can draw it, so the last of those shows the commit if there is one.
  const lastPress = throws.findLast(({ action }) => action.pressed?.isPrivate === false);
  const showing = lastPress ?? throws.at(-1);
  const drawsBoard = lastPress !== undefined && needsRedrawByPress(tx, before, lastPress.action);
  const keepsToken = lastPress && (change.game !== before || (drawsBoard && before.endedAt === null));
  const game = keepsToken ? withTokenOf(change.game, lastPress.action, drawsBoard) : change.game;
  const update = saveChange(tx, before, { ...change, game }, undefined);
  const endedRound = game.turn !== before.turn || game.endedAt !== before.endedAt;

  return results.map((result, position) => {
    const showsCommit = throws[position] === showing;
    return {
      result,
      update: showsCommit && drawsBoard ? { ...update, answerOn: 'pressed board' } : update,
      showsCommit,
      endedRound,
    };
  });
}

/** True if the pressed message has no fresh token to edit it with. */
function needsRedrawByPress(
  { now }: GameTransaction,
  { board }: GroupGame,
  { token, pressed }: Action,
): boolean {
  const isOldPost = !isNewestPost(originalMessage(token, pressed?.messageId), board);
  return isOldPost || now >= (board?.issuedAt ?? 0) + RENEW_BOARD_TOKEN_AFTER;
}

/** A press that is answered privately cannot edit the board, but it can send pings, and it tells the board's id. */
function withTokenOf(
  game: GroupGame,
  { token, pressed, clockSkew, audience }: Action,
  drawsBoard: boolean,
): GroupGame {
  const post = originalMessage(token, pressed?.messageId);
  const knownBoard = game.board && { ...game.board, messageId: game.board.messageId ?? post.messageId };
  return {
    ...game,
    board: drawsBoard && isNewestPost(post, game.board) ? post : knownBoard,
    lastPass: audience === 'wouldBePrivate' ? game.lastPass : token,
    clockSkew,
  };
}
