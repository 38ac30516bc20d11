import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type Context, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { scoreView } from '../src/discord/views/score.js';
import { drawScoreImage } from '../src/discord/views/score-image/score-image.js';
import { id } from '../src/referee/documents/fields.js';
import { lookUpScore, type Score } from '../src/referee/records/standings.js';
import { isEmptyRecord } from '../src/rules/record.js';
import { subcommand, userOption } from './options.js';

/** A picture that takes longer is added to the message afterwards. */
const WAIT_FOR_PICTURE = 1000;

export const score: Subcommand = {
  definition: subcommand('score', userOption('player', 'player')),
  run: withOptions(z.object({ player: id.optional() }), async (context, options) => {
    const { referee, action, respond, webhook, log } = context;
    const { userId, place } = action;
    const { player = userId } = options;
    if (place.guildId === null && player !== userId) return { refused: 'ownRecordOnly' };

    const found = await lookUpScore(referee.store, place.guildId, player, userId);
    const localizer = context.localizerFor(found.language ?? action.locale);
    const drawing = pictureOf(context, found);
    const early = await Promise.race([drawing, sleep(WAIT_FOR_PICTURE, undefined, { ref: false })]);
    const post = await respond.post(scoreView(localizer, found, userId, early));

    const late = early ? undefined : await drawing;
    if (late && post) {
      await webhook
        .edit(post, scoreView(localizer, found, userId, late))
        .catch((error) => log.warn({ err: error }, 'A score card could not be attached.'));
    }
    return undefined;
  }),
};

async function pictureOf({ mayAttach, log }: Context, { player }: Score): Promise<Buffer | undefined> {
  if (!mayAttach || isEmptyRecord(player.record)) return undefined;
  try {
    return await drawScoreImage({ curve: player.rating?.curve ?? [], moves: player.record.moves });
  } catch (error) {
    log.warn({ err: error }, 'A score card could not be drawn.');
    return undefined;
  }
}
