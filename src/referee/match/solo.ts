import { WEEK } from '../../base/time.js';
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
import type { Computer, MatchGame } from '../documents/game.js';
import { memories } from '../documents/memory.js';
import type { Action, Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { takeSeat } from '../game/seats.js';
import { agreeTerms, type GameOptions } from '../game/terms.js';
import { createGame, type GameTransaction, type GameUpdate } from '../game/transaction.js';
import { nextTurn } from '../game/turns.js';
import { recordSolo } from '../records/results.js';

const IDLE_LIMIT = WEEK;

type Solo = MatchGame & { readonly computer: Computer };

export function isSolo(game: MatchGame): game is Solo {
  return game.computer !== null;
}

export function startSolo(
  referee: Referee,
  action: Action,
  wishes: GameOptions,
  difficulty: Difficulty = 'random',
): Promise<GameUpdate | Refusal> {
  return createGame(referee, action, async (table) => {
    const [{ points, variant, common }, refusal] = await Promise.all([
      agreeTerms(table, action, wishes),
      takeSeat(table.transaction, action, action.userId, 'solo'),
    ]);
    if (refusal) return refusal;
    const { testing, random } = referee;
    const habit = difficulty === 'easy' && !testing ? pick(HABITS, random) : null;
    const game = await sealNextMove(table, {
      ...common,
      kind: 'match',
      phase: 'playing',
      challengerId: action.userId,
      opponentId: null,
      computer: { difficulty, testing, habit, nonce: '', proof: null, tell: null },
      duel: createDuel(createMatch(points, variant), nextTurn(table, common)),
      ratings: null,
      rematchId: null,
    });
    return { game };
  });
}

/** The computer's part once the player's move has made `duel` of `game.duel`: prove, learn, choose again. */
export async function afterSoloRound(table: GameTransaction, game: Solo, duel: Duel): Promise<Solo> {
  const round = duel.match.recent.at(-1);
  if (!round) throw new Error('A move against the computer did not complete a round.');
  if (learns(game.computer)) {
    const memory = remember(await loadMemory(table, game), game.duel.match, round);
    table.transaction.put(memories, game.challengerId, memory);
  }
  const played = {
    ...game,
    duel,
    computer: { ...game.computer, proof: opening(round[1], game.computer.nonce) },
  };
  return duel.ending ? played : sealNextMove(table, played);
}

export async function settleSolo(table: GameTransaction, game: Solo): Promise<Solo> {
  const { computer, duel } = game;
  await recordSolo(table, game.place.guildId, game.challengerId, duel, computer.difficulty);
  const tell = learns(computer) ? tellOf(await loadMemory(table, game), duel.match.variant) : null;
  return { ...game, computer: { ...computer, tell } };
}

/** The computer's move is committed with the round that it opens, before the player can move in it. */
async function sealNextMove(table: GameTransaction, game: Solo): Promise<Solo> {
  const { duel } = game;
  return {
    ...game,
    computer: { ...game.computer, nonce: createNonce() },
    duel: {
      ...duel,
      hidden: [null, await nextMove(table, game)],
      turn: { ...duel.turn, deadline: table.now + IDLE_LIMIT, remindAt: null },
    },
  };
}

async function nextMove(table: GameTransaction, game: Solo): Promise<Move> {
  const { computer } = game;
  const { match } = game.duel;
  if (computer.testing) return scriptedMove(movesOf(match.variant), match.rounds);
  const memory = learns(computer) ? await loadMemory(table, game) : null;
  return chooseMove(computer.habit, memory, match, table.referee.random);
}

function learns({ difficulty, testing }: Computer): boolean {
  return difficulty === 'hard' && !testing;
}

async function loadMemory({ transaction }: GameTransaction, game: Solo): Promise<Memory> {
  return (await transaction.get(memories, game.challengerId)) ?? emptyMemory();
}
