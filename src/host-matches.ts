// What lets a bot that has mounted the game start matches from its own commands, veto them, and hear of their end.

import { challengeUser } from '../commands/challenge.js';
import type { HostInteraction, Rps, RpsOptions, Started } from './api.js';
import type { Attachment } from './attach.js';
import type { Logger } from './base/logger.js';
import { MINUTE } from './base/time.js';
import type { Deferral } from './discord/delivery/responder.js';
import type { Context, Handled } from './discord/interactions/command.js';
import { readOptions } from './discord/interactions/options.js';
import type { AnswerOutcome } from './discord/interactions/router.js';
import { show } from './discord/interactions/show.js';
import { parseOptions } from './options.js';
import { games } from './referee/documents/game.js';
import type { Ruling } from './referee/game/commit.js';
import type { MatchEnd, MatchStart } from './referee/game/events.js';
import type { HostCallbacks } from './referee/game/referee.js';
import { isRefusal, type Refusal } from './referee/game/refusals.js';
import { startSolo } from './referee/match/solo.js';

/** The code for a match whose board nobody saw, by how its interaction was answered. */
const WHY_UNSEEN: Record<AnswerOutcome, string> = {
  ok: 'madePrivate',
  refused: 'autoMod',
  limited: 'rateLimited',
  fault: 'failed',
  unanswered: 'failed',
};

/** Gives the referee callbacks that keep the promises of `RpsOptions`, whatever the host's own do. */
export function guardCallbacks({ beforeStart, onEnd }: RpsOptions, log: Logger): HostCallbacks {
  /** The calls of `beforeStart` that have yet to return, each with its match's id. */
  const running = new Map<Promise<unknown>, string>();

  async function ask(match: MatchStart): Promise<Refusal | undefined> {
    const call = new Promise((resolve) => resolve(beforeStart?.(match)));
    running.set(call, match.id);
    try {
      const reason = await call;
      return typeof reason === 'string' ? { refused: 'beforeStart', reason } : undefined;
    } catch (err) {
      log.error({ err, id: match.id }, 'beforeStart failed, so the match was refused.');
      return { refused: 'beforeStart', reason: undefined };
    } finally {
      running.delete(call);
    }
  }

  async function tell(match: MatchEnd): Promise<void> {
    await Promise.allSettled([...running].filter(([, id]) => id === match.id).map(([call]) => call));
    await onEnd?.(match);
  }

  return { beforeStart: beforeStart && ask, onEnd: onEnd && ((match) => withinAMinute(tell(match))) };
}

/** A call that takes longer counts as failed, so that it cannot hold up the bot, or its stop, for good. */
function withinAMinute(call: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('onEnd did not finish within a minute.')), MINUTE);
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Gives `rps.challenge` and `rps.play`. */
export function createStarters(attached: () => Attachment | undefined): Pick<Rps, 'challenge' | 'play'> {
  return {
    async challenge(interaction, options = {}) {
      const { opponent, ...terms } = parseOptions('challenge', options);
      return start(attached(), 'challenge', interaction, (context) =>
        challengeUser(context, opponent, terms),
      );
    },
    async play(interaction, options = {}) {
      const { difficulty, ...terms } = parseOptions('play', options);
      return start(attached(), 'play', interaction, ({ referee, action }) =>
        startSolo(referee, action, terms, difficulty),
      );
    },
  };
}

/** Answers an interaction of the host's own with the match that `decide` starts, as a subcommand's handler would. */
async function start(
  game: Attachment | undefined,
  caller: 'challenge' | 'play',
  interaction: HostInteraction,
  decide: (context: Context) => Promise<Ruling>,
): Promise<Started> {
  if (!game) throw new Error(`${caller} works only between attach and close.`);
  if (interaction?.replied !== false)
    throw new TypeError(`${caller} needs a command or button interaction that has not been replied to.`);
  const deferral = deferralOf(interaction);
  if (deferral === 'private reply' && caller === 'challenge')
    throw new TypeError('challenge cannot answer a private deferral, since nobody else would see it.');

  let started: Started | undefined;
  async function handle(context: Context): Handled {
    const ruling = await decide(context);
    return show(context, ruling).finally(async () => {
      started = await startedAs(context, ruling);
    });
  }
  const handler = { name: caller, options: readOptions([]), answersWith: 'new message', handle } as const;
  const serving = game.serve(interaction.id, handler, deferral);
  if (!serving)
    throw new TypeError(`${caller} needs an interaction that the attached client has just received.`);
  // This keeps discord.js from answering again, and lets the host follow up.
  interaction.replied = true;
  const outcome = await serving;
  return started ?? { refused: WHY_UNSEEN[outcome] };
}

/** discord.js leaves `ephemeral` at null after `deferUpdate`, which posts no placeholder. */
function deferralOf({ deferred, ephemeral }: HostInteraction): Deferral | undefined {
  if (!deferred) return undefined;
  return ephemeral === null ? 'update' : ephemeral ? 'private reply' : 'public reply';
}

/** A match that goes on has its id, even if a message about it failed. Undefined means that it was closed unseen. */
async function startedAs({ referee }: Context, ruling: Ruling): Promise<Started | undefined> {
  if (isRefusal(ruling)) return { refused: ruling.refused };
  const { game, notice } = ruling;
  if (notice === 'challengedFirst') return { refused: notice };
  if (game.endedAt !== null) return { refused: 'gone' };
  const stored = await referee.store.get(games, game.id).catch(() => game);
  return stored?.phase === 'withdrawn' ? undefined : { id: game.id };
}
