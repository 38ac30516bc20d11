import { isStale } from '../../rules/duel.js';
import {
  createGroup,
  endGroup,
  endRound,
  type Find,
  type Group,
  idleIn,
  MOST_IN_A_GROUP,
} from '../../rules/group.js';
import { movesOf } from '../../rules/variants.js';
import { isBanned } from '../documents/ban.js';
import { isKnownUser, placeholderId } from '../documents/fields.js';
import { loadGame } from '../documents/game.js';
import type { GameFields } from '../documents/game-fields.js';
import type { GroupGame } from '../documents/group.js';
import { type Change, type GameTransaction, type Outcome, saveGame, withAction } from '../game/commit.js';
import { addLiveGame, removeLiveGame } from '../game/live-games.js';
import { queueNews } from '../game/outbox.js';
import type { Action } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { nextTryToShow } from '../game/shown.js';
import { type GameOptions, resolveTerms } from '../game/terms.js';
import { type Attempt, hasRunOut, nextTurn } from '../game/turns.js';

const DEFAULT_SECONDS = 60;
/** A board lists no more players than this, so the names of a larger field are not stored. */
export const MOST_NAMED = 30;

export interface GroupOptions extends GameOptions {
  readonly find?: Find | undefined;
  readonly stakeAuthorId?: string | null;
  readonly rematchOf?: string;
}

export interface Throw {
  readonly action: Action;
  readonly attempt: Attempt;
}

export async function newGroup(
  tx: GameTransaction,
  action: Action,
  options: GroupOptions,
): Promise<Change<GroupGame> | Refusal> {
  if (action.audience !== 'channel') return { refused: action.audience };
  const [{ variant, stake, fields }, refusal] = await Promise.all([
    resolveTerms(tx, action, { ...options, turnSeconds: options.turnSeconds ?? DEFAULT_SECONDS }),
    addLiveGame(tx, action, action.userId, 'group'),
  ]);
  if (refusal) return refusal;
  const game: GroupGame = {
    ...fields,
    kind: 'group',
    phase: 'playing',
    hostId: action.userId,
    stake,
    stakeAuthorId: options.stakeAuthorId ?? null,
    playerIds: [],
    group: createGroup(variant, options.find ?? (stake === null ? 'winner' : 'loser')),
    // Nobody is in until they throw, so nobody can lose the first round by not seeing it.
    turn: { ...newTurn(tx, fields), shown: true },
    hasLostPlayer: false,
    rematchId: null,
    rematchOf: options.rematchOf ?? null,
  };
  return { game };
}

export async function addThrow(
  tx: GameTransaction,
  before: GroupGame,
  userId: string,
  { move, seen }: Attempt,
): Promise<Change<GroupGame> | Refusal> {
  const { variant, rounds, stillIn, throws } = before.group;
  const earlier = throws[userId];
  if (before.endedAt !== null) return { game: before, stale: 'game over' };
  if (!move || !movesOf(variant).includes(move)) return { refused: 'unknownMove', variant };
  if (rounds > 0 && !stillIn.includes(userId))
    return { refused: before.playerIds.includes(userId) ? 'outOfGroup' : 'groupClosed' };
  if (await isBanned(tx, before.place.guildId, userId)) return { refused: 'banned' };
  // An erasure must not buy a second throw.
  if (
    before.playerIds.some((id) => !isKnownUser(id)) &&
    before.playerIds.includes(placeholderId(before.id, userId))
  )
    return { refused: 'outOfGroup' };
  if (isStale(before, seen)) return { game: before, stale: 'old board' };
  if (earlier) return { refused: 'alreadyMoved', move: earlier };
  if (rounds === 0 && before.playerIds.length >= MOST_IN_A_GROUP)
    return { refused: 'groupFull', limit: MOST_IN_A_GROUP };

  const playerIds = rounds === 0 ? [...before.playerIds, userId] : before.playerIds;
  const isListed = (rounds === 0 ? playerIds : stillIn).length <= MOST_NAMED;
  const names = isListed && tx.action ? { ...before.names, [userId]: tx.action.name } : before.names;
  const game = {
    ...before,
    hostId: before.hostId ?? userId,
    playerIds,
    names,
    group: { ...before.group, throws: { ...throws, [userId]: move } },
  };
  return { game: await finishIfAllHaveThrown(tx, game), thrown: move };
}

/** The first round is open to anyone, so only later ones end this way. Nobody waits for an erased player. */
export async function finishIfAllHaveThrown(tx: GameTransaction, game: GroupGame): Promise<GroupGame> {
  const { rounds, find, stillIn } = game.group;
  // One player cannot be found to be the loser, so their throw is not waited for either.
  const isWaiting = idleIn(game.group).some(isKnownUser) && (find === 'winner' || stillIn.length > 1);
  return rounds === 0 || isWaiting ? game : finishRound(tx, game);
}

export async function reveal(
  tx: GameTransaction,
  game: GroupGame,
  userId: string,
): Promise<Change<GroupGame> | Refusal> {
  if (userId !== game.hostId) return { refused: 'groupHostOnly' };
  if (game.group.rounds > 0 || game.endedAt !== null) return { game };
  return game.playerIds.length < 2 ? { refused: 'tooFewThrows' } : { game: await finishRound(tx, game) };
}

export async function checkGroupClock(tx: GameTransaction, game: GroupGame): Promise<Change<GroupGame>> {
  const { turn, group } = game;
  if (!hasRunOut(tx, game, turn.deadline)) return { game };
  if (turn.shown) return { game: await finishRound(tx, game) };
  const deadline = nextTryToShow(tx, game, turn.openedAt);
  if (deadline !== undefined) return { game: { ...game, turn: { ...turn, deadline } } };
  return { game: await finishGroup(tx, game, endGroup(group, { reason: 'unshown', found: null })) };
}

async function finishRound(tx: GameTransaction, game: GroupGame): Promise<GroupGame> {
  const group = endRound(game.group, tx.referee.random);
  if (group.ending) return finishGroup(tx, game, group);
  // Players who have all been told that they are thrown for are not pinged again for every such round.
  if (Object.keys(game.group.throws).length > 0 || !wasIgnored(game.group.lastRound))
    await queueNews(tx, game, 'round', andTheIdle(game, group.stillIn));
  return { ...game, group, turn: newTurn(tx, game), hasLostPlayer: false };
}

/** True if every throw of the round was made by the bot. */
function wasIgnored(round: Group['lastRound']): boolean {
  return round !== null && round.idle === Object.values(round.counts).reduce((sum, count) => sum + count, 0);
}

/** Whoever let a round go by is pinged with what came of it, in the same message as the others. */
function andTheIdle({ group }: GroupGame, userIds: readonly (string | null)[]): string[] {
  return [...new Set([...userIds, ...idleIn(group)])].filter(isKnownUser);
}

async function finishGroup(tx: GameTransaction, game: GroupGame, group: Group): Promise<GroupGame> {
  const { id, stake, place } = game;
  const playerIds = game.playerIds.filter(isKnownUser);
  const foundId = group.ending?.found;
  const lastPlayers = game.group.rounds === 0 ? playerIds : game.group.stillIn.filter(isKnownUser);
  // This also notes, for a few last players, that a move which they type next may have been meant for this game.
  await removeLiveGame(tx, game, [game.hostId, ...lastPlayers.slice(0, MOST_NAMED)]);
  await queueNews(tx, game, 'result', andTheIdle(game, foundId ? [foundId] : [game.hostId, ...lastPlayers]));
  if (isKnownUser(foundId)) {
    const { guildId, channelId } = place;
    const result = { id, guildId, channelId, playerIds, find: group.find, foundId, stake };
    tx.afterCommit.push(() => tx.referee.onGroup(result));
  }
  return { ...game, group, phase: 'over', endedAt: tx.now };
}

function newTurn(tx: GameTransaction, game: GameFields): GroupGame['turn'] {
  const { version, openedAt, deadline } = nextTurn(tx, game);
  return { version, openedAt, deadline, shown: false };
}

/** Five hundred commits to one document would take too long, so the throws that arrive together share one. */
export async function throwAll(
  tx: GameTransaction,
  gameId: string,
  throws: readonly Throw[],
): Promise<(Outcome | Refusal)[]> {
  const before = await loadGame(tx, 'group', gameId);
  if (!before) return throws.map(() => ({ refused: 'gone' }));
  // Reading these first makes it one call to the database, and not one for each throw.
  await Promise.all(throws.map(({ action }) => isBanned(tx, before.place.guildId, action.userId)));

  let game = before;
  const outcomes: (Outcome | Refusal)[] = [];
  for (const { action, attempt } of throws) {
    const isRepeat = game.recentActions.includes(action.id);
    const change = isRepeat
      ? { game, isRepeat }
      : await addThrow({ ...tx, action }, game, action.userId, attempt);
    outcomes.push(change);
    // `addThrow` has kept the name if the board has room for it.
    if (!isRefusal(change) && change.game !== game)
      game = { ...withAction(change.game, action), names: change.game.names };
  }
  const saved = saveGame(tx, before, game);
  return outcomes.map((outcome) => (isRefusal(outcome) ? outcome : { ...outcome, game: saved }));
}
