import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord.js';
import type { Context, Subcommand } from '../src/discord/interactions/command.js';
import { grants } from '../src/discord/interactions/read-interaction.js';
import { headToHeadView, scoreView } from '../src/discord/views/score.js';
import { drawScoreImage } from '../src/discord/views/score-image/score-image.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { lookUpDirectTally, lookUpScore, type Score } from '../src/referee/records/standings.js';
import { isEmptyRecord } from '../src/rules/record.js';
import { named, subcommand } from './options.js';

/** A picture that takes longer is added to the message afterwards. */
const WAIT_FOR_PICTURE = 1000;

export const score: Subcommand = {
  data: subcommand('score').addUserOption((option) => named(option, 'player', 'options.player')),

  async execute(context) {
    const { referee, action, options, respond, webhook, log } = context;
    const { userId, place } = action;
    const other = options.getUser('player');
    const player = other?.id ?? userId;
    if (place.guildId === null && other && player !== userId) {
      const tally = await lookUpDirectTally(referee.store, userId, player);
      const view = headToHeadView(
        context.localizer,
        action,
        { userId: player, name: other.global_name ?? other.username },
        tally,
      );
      return context.mayPostPublicly(action)
        ? void (await respond.reply(view))
        : respond.replyPrivately(view);
    }

    const found = await lookUpScore(referee.store, place.guildId, player, userId);
    if (isRefusal(found)) return found;
    if (!context.mayPostPublicly(action))
      return respond.replyPrivately(scoreView(context.localizer, found, userId));
    const localizer = context.localizerFor(found.language ?? action.locale);
    const drawing = pictureOf(context, found);
    const early = await Promise.race([drawing, sleep(WAIT_FOR_PICTURE, undefined, { ref: false })]);
    const post = await respond.reply(scoreView(localizer, found, userId, early));

    const late = early ? undefined : await drawing;
    if (late && post) {
      await webhook
        .edit(post, scoreView(localizer, found, userId, late))
        .catch((error) => log.warn({ err: error }, 'A score image could not be attached.'));
    }
    return undefined;
  },
};

async function pictureOf({ interaction, log }: Context, { player }: Score): Promise<Buffer | undefined> {
  const canAttachFiles = grants(interaction.app_permissions, PermissionFlagsBits.AttachFiles);
  if (!canAttachFiles || isEmptyRecord(player.record)) return undefined;
  try {
    return await drawScoreImage({ curve: player.rating?.curve ?? [], moves: player.record.moves });
  } catch (error) {
    log.warn({ err: error }, 'A score image could not be drawn.');
    return undefined;
  }
}
