// What must hold. Each check is made for one walk, and gives the function to run after each of its steps.
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { playerId, players } from '../../src/referee/documents/player.js';
import { recordedWinner } from '../../src/rules/duel.js';
import { sumTallies } from '../../src/rules/record.js';
import { ALL_MOVES, emojiOf } from '../../src/rules/variants.js';
import { ComponentType } from '../../src/sandbox/constants.js';
import { buttonsOf, textOf } from '../../src/sandbox/message.js';
import { en } from '../../src/text/languages/en.js';
import { expectedBoard } from './expected-board.js';
import { SCREEN_RULES } from './screen-rules.js';
import { hiddenMovesOf, kindName, withOtherHiddenMoves } from './stored.js';
import type { Walk } from './walk.js';

export const CHECKS = [
  everyPressIsAnswered,
  boardsShowWhatIsStored,
  boardsIgnoreHiddenMoves,
  messagesNameNoHiddenMove,
  followUpsNameNoHiddenMove,
  ...SCREEN_RULES,
  recordsAddUp,
];

function everyPressIsAnswered({ world }: Walk) {
  return async ({ sent, fault }: Walk['step']) => {
    const violations = world.sandbox.violations
      .splice(0)
      .filter(({ kind }) => !(kind === 'answered-twice' && fault === 'lost response'));
    expect(
      violations.map(({ detail }) => detail),
      'Discord refused a call',
    ).toEqual([]);
    const errors = world.logs.splice(0).filter(({ level }) => level >= 50);
    if (fault === 'lost answer') return;
    for (const { interaction } of sent) {
      expect((await interaction.answer).failure, 'An interaction got no answer').toBeUndefined();
    }
    // An apology is an answer too, but not the right one.
    if (!fault) expect(errors, 'The bot logged an error').toEqual([]);
  };
}

/** A board may fall behind in a step whose calls fail, but only until the game's next change, or a press. */
function boardsShowWhatIsStored(walk: Walk) {
  const { world, behind } = walk;
  return ({ fault, mended }: Walk['step']) => {
    for (const { game, userId, message, canBeEdited } of walk.games.flatMap(walk.boardsOf)) {
      const wasPressed = message.id === mended?.messageId;
      if (!canBeEdited && !wasPressed) continue;
      // A challenge that pings is plain text until its first change.
      if (game.phase === 'challenge' && message.content && message.edits === 0) continue;
      // A finished board is not redrawn when that would take away its stake.
      if (game.endedAt !== null && game.stake === '…') continue;
      // An arena shows its newcomers every few seconds, and not one by one.
      if (game.kind === 'arena' && game.joined !== game.joinedDrawn) continue;
      const shown = read(message);
      const drawn = read({ content: '', components: expectedBoard(game, userId, world.now()) });
      if (isSameBoard(shown, drawn, userId !== null)) {
        behind.delete(message.id);
        continue;
      }
      if (fault) behind.set(message.id, game.version);
      if (behind.get(message.id) === game.version && !wasPressed) continue;
      expect(shown, `Board ${message.id} does not show ${kindName(game)} ${game.id}`).toEqual(drawn);
    }
  };
}

/** What a private board may say about its reader's last press. None of it is stored. */
const REMARKS = [en.board.tooLate, ...Object.values(en.notices)];

/** A remark is a line of its own, or takes the place of one. */
function isSameBoard(shown: string[], drawn: string[], isPrivate: boolean) {
  const at = isPrivate ? shown.findIndex((line) => REMARKS.some((remark) => line.endsWith(remark))) : -1;
  const withoutRemark = (lines: string[]) => lines.filter((_, index) => index !== at);
  return [drawn, withoutRemark(drawn)].some((lines) => isDeepStrictEqual(lines, withoutRemark(shown)));
}

/** A message's lines and buttons, without what the stored game does not decide. */
function read(message) {
  const buttons = buttonsOf(message).map(({ label, custom_id, disabled }) =>
    [label, custom_id, disabled ? 'disabled' : 'enabled'].join(' '),
  );
  return (
    [textOf(message), ...buttons]
      .join('\n')
      // An outage puts off a deadline, and so does a board that arrives late, without a new drawing.
      .replaceAll(/<t:\d+:\w>/g, '<time>')
      .replaceAll(/<(\/rps \w+):\d+>/g, '$1')
      .split('\n')
  );
}

/** Boards equal their drawings, so it is enough that a drawing is the same whatever the others have chosen. */
function boardsIgnoreHiddenMoves(walk: Walk) {
  // The computer's seal is a hash of its move.
  const draw = (game, readerId) =>
    JSON.stringify(expectedBoard(game, readerId, walk.world.now())).replaceAll(/`[\da-f]{16,}`/g, '<seal>');
  return () => {
    for (const game of walk.games.filter((one) => hiddenMovesOf(one).length > 0)) {
      walk.reached.add(`hidden move in ${kindName(game)}`);
      for (const readerId of [null, ...Object.keys(game.privateBoards)]) {
        expect(draw(withOtherHiddenMoves(game, readerId), readerId), 'A board gives away a hidden move').toBe(
          draw(game, readerId),
        );
      }
    }
  };
}

/** This looks at every write, however soon it was replaced: only a move's maker is told of it. */
function messagesNameNoHiddenMove() {
  const chosen = new RegExp(en.board.yourMove.replace('{{move}}', '(\\w+)'));
  const variantNames = new RegExp(`${en.variants.rpsls}|${en.variants.classic}`, 'g');
  const made = new Set<string>();
  return ({ sent, written }: Walk['step']) => {
    for (const { userId, move } of sent) made.add(`${userId} ${move}`);
    for (const message of written) {
      const text = textOf(message);
      // A board also names the moves of the rounds that have been played.
      const isBoard = message.components.some(({ type }) => type === ComponentType.container);
      const said = isBoard ? (chosen.exec(text)?.[1] ?? '') : text.replace(variantNames, '');
      const named = ALL_MOVES.filter((move) => new RegExp(`\\b${move}\\b|${emojiOf(move)}`, 'i').test(said));
      const readerId = message.private ? message.origin.user.id : 'everyone';
      const leaked = named.filter((move) => !made.has(`${readerId} ${move}`));
      expect(leaked, `Message ${message.id} names a move to ${readerId}: ${text}`).toEqual([]);
    }
  };
}

/** Discord shows everyone the command that a public message follows, with its options. */
function followUpsNameNoHiddenMove(walk: Walk) {
  return ({ written }: Walk['step']) => {
    const hidden = walk.games.flatMap(hiddenMovesOf).map(({ key }) => key);
    for (const { id, origin } of written.filter((message) => !message.private)) {
      if (origin?.command !== 'rps throw') continue;
      const leaked = walk.madeBy.get(origin.id).filter((key) => hidden.includes(key));
      expect(leaked, `Message ${id} follows a typed throw that is still hidden`).toEqual([]);
    }
  };
}

/** Each record is the sum of the results since its player was last erased, and each match has its one result. */
function recordsAddUp(walk: Walk) {
  const { world, people } = walk;
  const results = new Map();
  const tallies = new Map(people.map(({ id }) => [id, { wins: 0, losses: 0 }]));
  return async ({ erasedId }: Walk['step']) => {
    for (const [event, result] of world.events.splice(0) as [string, Record<string, string>][]) {
      walk.reached.add(event === 'result' ? `result in ${result.kind}` : event);
      if (event !== 'result') continue;
      expect(results.has(result.id), `Result ${result.id} came twice`).toBe(false);
      results.set(result.id, result);
      if (result.winnerId) tallies.get(result.winnerId).wins++;
      if (result.loserId) tallies.get(result.loserId).losses++;
    }
    if (erasedId) tallies.set(erasedId, { wins: 0, losses: 0 });

    for (const { id, user } of people) {
      const player = await world.store.get(players, playerId(world.channel.guildId, id));
      const stored = sumTallies(Object.values(player?.record.against ?? {}));
      expect(stored, `${user.name}'s record differs from the results`).toEqual(tallies.get(id));
    }
    for (const { id, duel, challengerId, opponentId } of walk.games.filter(({ kind }) => kind === 'match')) {
      const winnerId = [challengerId, opponentId][recordedWinner(duel)];
      expect(results.get(id)?.winnerId, `Match ${id} and its result differ`).toBe(winnerId);
    }
  };
}

/** Run this once everyone has been idle for longer than any game can last. */
export async function expectEveryGameEnded({ world, people, games }: Walk) {
  const live = games.filter(({ endedAt }) => endedAt === null);
  expect(
    live.map((game) => `${kindName(game)} ${game.id}`),
    'A game never ended',
  ).toEqual([]);
  for (const { id, user } of people) {
    const player = await world.store.get(players, playerId(world.channel.guildId, id));
    expect(player?.live ?? [], `${user.name} is still held by a game`).toEqual([]);
  }
}
