import { userMention } from 'discord.js';
import { z } from 'zod';
import { inServer, onButton, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { confirmView } from '../src/discord/views/confirmation.js';
import { seasonEndView } from '../src/discord/views/leaderboard.js';
import { noticeView } from '../src/discord/views/notice.js';
import { id } from '../src/referee/documents/fields.js';
import { loadServer } from '../src/referee/documents/server.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { endSeason, resetPlayer } from '../src/referee/records/administration.js';
import { subcommand, userOption } from './options.js';

const confirmPlayer = onButton(
  BUTTONS.resetPlayer,
  'update',
  inServer(async ({ referee, guildId, respond, localizer }, [userId]) => {
    await resetPlayer(referee.store, guildId, userId);
    await respond.update(noticeView(localizer.t('admin.playerCleared', { player: userMention(userId) })));
    return undefined;
  }),
);

const confirmSeason = onButton(
  BUTTONS.endSeason,
  'update',
  inServer(async ({ referee, guildId, action, respond, localizer, localizerFor }, [season]) => {
    const ended = await endSeason(referee, guildId, season);
    if (isRefusal(ended)) return ended;
    // The standings are about to be swept away, so they are posted even if the private answer fails.
    await respond
      .update(noticeView(localizer.t('admin.seasonStarted', { season: season + 1 })))
      .finally(() => respond.post(seasonEndView(localizerFor(ended.language ?? action.locale), ended)));
    return undefined;
  }),
);

export const reset: Subcommand = {
  definition: subcommand('reset', userOption('player', 'resetPlayer')),
  run: withOptions(
    z.object({ player: id.optional() }),
    inServer(async ({ referee, guildId, respond, localizer }, { player }) => {
      if (player) {
        const question = localizer.t('admin.confirmPlayer', { player: userMention(player) });
        await respond.replyPrivately(confirmView(localizer, question, BUTTONS.resetPlayer.id(player)));
      } else {
        const { season } = await loadServer(referee.store, guildId);
        await respond.replyPrivately(
          confirmView(localizer, localizer.t('admin.confirmSeason'), BUTTONS.endSeason.id(season)),
        );
      }
      return undefined;
    }),
  ),
  // These are on a private message, so only someone whom Discord let run the command can press them.
  buttons: [confirmPlayer, confirmSeason],
};
