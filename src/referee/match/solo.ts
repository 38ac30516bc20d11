import { MINUTE, WEEK } from '../../base/time.js';
import { createNonce, opening } from '../../computer/commitment.js';
import type { Difficulty } from '../../computer/difficulty.js';
import { HABITS } from '../../computer/easy.js';
import { emptyMemory, type Memory, remember } from '../../computer/hard.js';
import { chooseMove } from '../../computer/opponent.js';
import { scriptedMove } from '../../computer/scripted.js';
import { tellOf } from '../../computer/tells.js';
import { createDuel, type Duel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import { pick } from '../../rules/random.js';
import { type Move, movesOf } from '../../rules/variants.js';
import type { Computer, MatchGame } from '../documents/match.js';
import { memories } from '../documents/memory.js';
import { changeGame, createGame, type GameTransaction, type Ruling } from '../game/commit.js';
import { addLiveGame } from '../game/live-games.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { type GameOptions, resolveTerms } from '../game/terms.js';
import { nextTurn } from '../game/turns.js';
import { recordSolo } from '../records/results.js';
import { retractChallenge } from './challenges.js';
import { askHost, mustAskHost, newHostFields, startAsking } from './host.js';

/** The computer waits, so this only clears away matches that were abandoned. */
const IDLE_LIMIT = WEEK;
const LONGEST_APPROVAL = 2 * MINUTE;

type Solo = MatchGame & { readonly computer: Computer };

export function isSolo(game: MatchGame): game is Solo {
  return game.computer !== null;
}

/** Starts a match against the computer, unless the player has one in this channel already. */
export async function startSolo(
  referee: Referee,
  action: Action,
  options: GameOptions,
  difficulty: Difficulty = 'random',
): Promise<Ruling> {
  const ruling = await createGame<Refusal>(referee, action, async (tx) => {
    const [{ points, variant, fields }, refusal] = await Promise.all([
      resolveTerms(tx, action, options),
      // This refuses a second match in the channel.
      addLiveGame(tx, action, action.userId, 'solo'),
    ]);
    if (refusal) return refusal;

    const { testing, random } = referee;
    const habit = difficulty === 'easy' && !testing ? pick(HABITS, random) : null;
    const game = await sealNextMove(tx, {
      kind: 'match',
      phase: 'playing',
      challengerId: action.userId,
      opponentId: null,
      computer: { difficulty, testing, habit, nonce: '', proof: null, showsSeals: false, tell: null },
      duel: createDuel(createMatch(points, variant), nextTurn(tx, fields)),
      slow: null,
      stake: null,
      ratings: null,
      endedByBan: false,
      endedByErasure: false,
      host: newHostFields(referee, options),
      ...fields,
    });
    if (!mustAskHost(tx)) return { game };
    // Where a host has a `beforeStart`, the match waits for it as a challenge, which lapses if the bot dies meanwhile.
    return startAsking(tx, inPhase(game, 'challenge', tx.now + LONGEST_APPROVAL), action.userId);
  });
  return !isRefusal(ruling) && ruling.needsApproval ? beginIfApproved(referee, action) : ruling;
}

async function beginIfApproved(referee: Referee, action: Action): Promise<Ruling> {
  const refusal = await askHost(referee, action, action.id);
  const ruling = await changeGame(referee, action.id, null, async (tx, game) => {
    if (game.phase !== 'challenge') return { game };
    if (refusal) return { game: await retractChallenge(tx, game, { wouldHavePinged: false }) };
    return { game: inPhase(game, 'playing', tx.now + IDLE_LIMIT) };
  });
  return refusal ?? (isRefusal(ruling) ? ruling : { ...ruling, isNewGame: true });
}

function inPhase(game: MatchGame, phase: MatchGame['phase'], deadline: number): MatchGame {
  return { ...game, phase, duel: { ...game.duel, turn: { ...game.duel.turn, deadline } } };
}

/** After a round, the computer opens its seal, learns from the round and seals its next move. */
export async function afterSoloRound(tx: GameTransaction, game: Solo, duel: Duel): Promise<Solo> {
  const round = duel.match.recent.at(-1);
  if (!round) throw new Error('A move against the computer did not complete a round.');
  if (learns(game.computer)) {
    const memory = remember(await loadMemory(tx, game), game.duel.match, round);
    tx.put(memories, game.challengerId, memory);
  }
  const played = {
    ...game,
    duel,
    computer: { ...game.computer, proof: opening(round[1], game.computer.nonce) },
  };
  return duel.ending ? played : sealNextMove(tx, played);
}

export async function finishSolo(tx: GameTransaction, game: Solo): Promise<Solo> {
  const { id, place, challengerId, computer, duel, names } = game;
  await recordSolo(
    tx,
    { id, kind: 'solo', place, userIds: [challengerId, null], duel, names },
    computer.difficulty,
  );
  const tell = learns(computer) ? tellOf(await loadMemory(tx, game), duel.match.variant) : null;
  return { ...game, computer: { ...computer, tell } };
}

/**
 * The computer's move is stored with the round that it opens, before the player can move in it. Its seal is a
 * hash of that move and a random `nonce`. After the round, `proof` shows both, so that anyone can check the hash.
 */
async function sealNextMove(tx: GameTransaction, game: Solo): Promise<Solo> {
  const { duel } = game;
  return {
    ...game,
    computer: { ...game.computer, nonce: createNonce() },
    duel: {
      ...duel,
      hidden: [null, await nextMove(tx, game)],
      turn: { ...duel.turn, deadline: tx.now + IDLE_LIMIT, remindAt: null },
    },
  };
}

async function nextMove(tx: GameTransaction, game: Solo): Promise<Move> {
  const { computer } = game;
  const { match } = game.duel;
  if (computer.testing) return scriptedMove(movesOf(match.variant), match.rounds);
  const memory = learns(computer) ? await loadMemory(tx, game) : null;
  return chooseMove(computer.habit, memory, match, tx.referee.random);
}

function learns({ difficulty, testing }: Computer): boolean {
  return difficulty === 'hard' && !testing;
}

async function loadMemory(tx: GameTransaction, game: Solo): Promise<Memory> {
  return (await tx.get(memories, game.challengerId)) ?? emptyMemory();
}
