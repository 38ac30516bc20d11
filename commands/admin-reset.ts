import { userMention } from 'discord.js';
import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { seasonEndView } from '../src/discord/views/leaderboard.js';
import { confirmView, noticeView } from '../src/discord/views/notice.js';
import { loadServer } from '../src/referee/documents/server.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { resetPlayer } from '../src/referee/records/reset-player.js';
import { endSeason } from '../src/referee/records/seasons.js';
import { named, subcommand } from './options.js';

export const reset: Subcommand = {
  data: subcommand('reset').addUserOption((option) => named(option, 'player', 'options.resetPlayer')),

  async execute({ referee, action, options, respond, localizer }) {
    const player = options.getUser('player');
    if (player) {
      const question = localizer.t('admin.confirmPlayer', { player: userMention(player.id) });
      return respond.replyPrivately(confirmView(localizer, question, BUTTONS.resetPlayer.id(player.id)));
    }
    const { season } = await loadServer(referee.store, action.place.guildId);
    const question = localizer.t('admin.confirmSeason');
    return respond.replyPrivately(confirmView(localizer, question, BUTTONS.endSeason.id(season)));
  },

  // These are on a private message, so only someone whom Discord let run the command can press them.
  buttons: [
    onButton(BUTTONS.resetPlayer, 'update', async ({ referee, action, respond, localizer }, [userId]) => {
      const { guildId } = action.place;
      if (guildId === null) return { refused: 'serverOnly' };
      const refusal = await resetPlayer(referee.store, guildId, userId);
      if (refusal) return refusal;
      return respond.update(noticeView(localizer.t('admin.playerCleared', { player: userMention(userId) })));
    }),
    onButton(
      BUTTONS.endSeason,
      'update',
      async ({ referee, action, respond, localizer, localizerFor }, [season]) => {
        const { guildId } = action.place;
        if (guildId === null) return { refused: 'serverOnly' };
        const ended = await endSeason(referee, guildId, season);
        if (isRefusal(ended)) return ended;
        // The standings are about to be swept away, so they are posted even if the private answer fails.
        return respond
          .update(noticeView(localizer.t('admin.seasonStarted', { season: season + 1 })))
          .finally(() => respond.reply(seasonEndView(localizerFor(ended.language ?? action.locale), ended)));
      },
    ),
  ],
};
