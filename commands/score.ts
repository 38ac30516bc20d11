import { setTimeout as sleep } from 'node:timers/promises';
import { type APIUser, PermissionFlagsBits } from 'discord.js';
import { SECOND } from '../src/base/time.js';
import type { Context, Handled, Subcommand } from '../src/discord/interactions/command.js';
import { grants } from '../src/discord/interactions/read-interaction.js';
import { headToHeadView, scoreView } from '../src/discord/views/score.js';
import { drawScoreImage } from '../src/discord/views/score-image/score-image.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { refreshName } from '../src/referee/records/names.js';
import { lookUpDirectTally, lookUpScore, type Score } from '../src/referee/records/standings.js';
import { isEmptyRecord } from '../src/rules/record.js';
import { named, subcommand } from './options.js';

/** A picture that takes longer is added to the message afterwards. */
const WAIT_FOR_PICTURE = SECOND;

export const score: Subcommand = {
  data: subcommand('score').addUserOption((option) => named(option, 'player', 'options.player')),

  async execute(context) {
    const { referee, action, options, respond, localizer, mayPostPublicly } = context;
    const { guildId } = action.place;
    const player = options.getUser('player');
    if (guildId === null && player && player.id !== action.userId) return showHeadToHead(context, player);

    await refreshName(referee, action);
    const found = await lookUpScore(referee.store, guildId, player?.id ?? action.userId, action.userId);
    if (isRefusal(found)) return found;
    if (!mayPostPublicly(action)) return respond.replyPrivately(scoreView(localizer, found, action.userId));
    return postWithPicture(context, found);
  },
};

async function showHeadToHead(context: Context, other: APIUser): Handled {
  const { referee, action, respond, localizer, mayPostPublicly } = context;
  const tally = await lookUpDirectTally(referee.store, action.userId, other.id);
  const name = other.global_name ?? other.username;
  const view = headToHeadView(localizer, action, { userId: other.id, name }, tally);
  if (!mayPostPublicly(action)) return respond.replyPrivately(view);
  await respond.reply(view);
  return undefined;
}

async function postWithPicture(context: Context, found: Score): Handled {
  const { action, respond, localizerFor, log } = context;
  const localizer = localizerFor(found.language ?? action.locale);
  const drawing = pictureOf(context, found);
  const earlyPicture = await Promise.race([drawing, sleep(WAIT_FOR_PICTURE, undefined, { ref: false })]);
  const post = await respond.reply(scoreView(localizer, found, action.userId, earlyPicture));

  const latePicture = earlyPicture ? undefined : await drawing;
  if (latePicture) {
    await respond
      .editReply(post.message, scoreView(localizer, found, action.userId, latePicture))
      .catch((error) => log.warn({ err: error }, 'A score image could not be attached.'));
  }
  return undefined;
}

async function pictureOf(
  { interaction, localizer, log }: Context,
  { player }: Score,
): Promise<Buffer | undefined> {
  const canAttachFiles = grants(interaction.app_permissions, PermissionFlagsBits.AttachFiles);
  if (!canAttachFiles || isEmptyRecord(player.record)) return undefined;
  try {
    return await drawScoreImage({
      curve: player.rating?.curve ?? [],
      moves: player.record.moves,
      theme: localizer.theme,
    });
  } catch (error) {
    log.warn({ err: error }, 'A score image could not be drawn.');
    return undefined;
  }
}
