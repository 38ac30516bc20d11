import { DAY, MINUTE } from '../../src/base/time.js';
import { games } from '../../src/referee/documents/game.js';
import type { Interaction } from '../../src/sandbox/interaction.js';
import { buttonsOf, type Message } from '../../src/sandbox/message.js';
import { createChance } from '../chaos/chance.js';
import { seeded } from '../computer/seeded.js';
import { startWorld } from '../support/world.js';
import { hiddenMovesOf, seatsOf } from './stored.js';

const TOKEN_LIFETIME = 15 * MINUTE;

export type Walk = Awaited<ReturnType<typeof startWalk>>;

/** What one step did, for the checks that follow it. */
function newStep() {
  return {
    sent: [] as { interaction: Interaction; userId: string; move?: string; command?: string }[],
    /** Every version of every message that the bot wrote. */
    written: [] as Message[],
    /** The sort of call that Discord failed, if any. */
    fault: undefined as string | undefined,
    erasedId: undefined as string | undefined,
    /** A board that the step has asked to catch up. */
    mended: undefined as { gameId: string; messageId: string; userId: string | null } | undefined,
  };
}

/** A world with six people and two channels, which notes what they do and what they are shown. */
export async function startWalk(seed: number) {
  const world = await startWorld({
    testing: false,
    random: seeded(seed),
    turnSeconds: 120,
    // A check looks at them after each step, since a lost response makes discord.js answer twice.
    allowViolations: true,
    sandbox: {
      // A busy machine must not make an answer late.
      answerWithinMs: 15_000,
      // The bot hears a heartbeat's answer as a change of `ping`, which stays 0 on a clock that stands still.
      heartbeatMs: 20 * DAY,
    },
  });
  const { sandbox, store, ann, ben, cat, mod } = world;
  const people = [ann, ben, cat, mod, world.addPerson('Dan'), world.addPerson('Eve')];
  const places = [world.channel, sandbox.addPlace()];
  const interactions = new Map<string, Interaction>();
  /** Every version of each message, by its id. */
  const versions = new Map<string, Message[]>();
  const answers: Promise<unknown>[] = [];

  const walk = {
    world,
    people,
    places,
    versions,
    chance: createChance(seed, 'walk'),
    /** What has happened, in words. */
    log: [] as string[],
    /** The sorts of thing that have happened. */
    reached: new Set<string>(),
    /** The stored games, as of the last `settle`. */
    games: [],
    /** The last round that each player was seated in, by the game's id and their own. A step may play several. */
    lastRounds: new Map<string, number>(),
    /** The boards that a failed call has left behind, by message id, with the game's version at the time. */
    behind: new Map<string, number>(),
    /** The hidden moves that each interaction may have made, by its id. A step may hold several of one player's. */
    madeBy: new Map<string, string[]>(),
    banned: new Set<(typeof people)[number]>(),
    step: newStep(),

    beginStep() {
      walk.step = newStep();
    },

    run(person, place, command: string, options = {}) {
      const words = Object.entries<{ name?: string }>(options).map(([key, to]) => `${key}:${to.name ?? to}`);
      walk.log.push(`  ${person.user.name} in #${places.indexOf(place)}: /${command} ${words.join(' ')}`);
      const interaction = sandbox.command(person.user, place, command, options);
      return track(interaction, person, 'move' in options ? String(options.move) : undefined, command);
    },

    press(person, message: Message, button) {
      const where = `${message.private ? 'private' : 'public'} ${message.id}, edit ${message.edits}`;
      walk.log.push(`  ${person.user.name} presses ${button.label} (${button.custom_id}) on ${where}`);
      const interaction = sandbox.press(person.user, message, button.custom_id);
      return track(interaction, person, /:(?:move|throw):.*:(\w+)$/.exec(button.custom_id)?.[1]);
    },

    /** Waits until the bot has done all that it was asked, and reads the games again. */
    async settle() {
      await Promise.all(answers.splice(0));
      await world.idle();
      // A game has the id of the interaction that made it, and an entrant that of their arena and their own.
      const arenas = walk.games.filter(({ kind }) => kind === 'arena');
      const ids = new Set([
        ...walk.games.map(({ id }) => id),
        ...walk.step.sent.map(({ interaction }) => interaction.id),
        ...arenas.flatMap((arena) => people.map(({ id }) => `${arena.id}-${id}`)),
      ]);
      const earlier = walk.games.flatMap(hiddenMovesOf).map(({ key }) => key);
      walk.games = (await Promise.all([...ids].map((id) => store.get(games, id)))).filter(Boolean);
      const made = walk.games.flatMap(hiddenMovesOf).filter(({ key }) => !earlier.includes(key));
      for (const { interaction, userId } of walk.step.sent) {
        const own = made.filter((move) => move.userId === userId).map(({ key }) => key);
        if (!walk.madeBy.has(interaction.id)) walk.madeBy.set(interaction.id, own);
      }
      for (const game of walk.games)
        for (const { userId, round } of seatsOf(game)) walk.lastRounds.set(`${game.id} ${userId}`, round);
    },

    /** The messages that a game has stored as its boards. `userId` is null for the public one. */
    boardsOf(game) {
      return [[null, game.board], ...Object.entries(game.privateBoards)].flatMap(([userId, board]) => {
        const message =
          board && sandbox.message(board.messageId ?? interactions.get(board.token)?.original()?.id);
        if (!message) return [];
        return [{ game, userId, message, canBeEdited: world.now() < board.issuedAt + TOKEN_LIFETIME }];
      });
    },
  };

  function track(interaction: Interaction, person, move?: string, command?: string) {
    interactions.set(interaction.token, interaction);
    walk.step.sent.push({ interaction, userId: person.id, move, command });
    answers.push(Promise.race([interaction.answer, answerTried(interaction)]));
    return interaction;
  }

  /** An answer that Discord loses never arrives, so the walk can only wait for the attempt. */
  function answerTried({ token }: Interaction) {
    return new Promise<void>((resolve) => attempts.set(token, resolve));
  }

  const attempts = new Map<string, () => void>();
  sandbox.events.on('request', ({ kind, path }) => {
    if (kind === 'callback') attempts.get(path.split('/')[3])?.();
  });
  sandbox.events.on('change', (message) => {
    if (!sandbox.message(message.id)) return;
    versions.set(message.id, [...(versions.get(message.id) ?? []), message]);
    walk.step.written.push(message);
  });
  return walk;
}

export function enabledButtons(message: Message) {
  return buttonsOf(message).filter(({ disabled, custom_id }) => custom_id && !disabled);
}
