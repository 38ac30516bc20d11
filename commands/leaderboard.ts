import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { leaderboardView } from '../src/discord/views/leaderboard.js';
import { lookUpLeaderboard } from '../src/referee/records/standings.js';
import { subcommand } from './options.js';

export const leaderboard: Subcommand = {
  data: subcommand('leaderboard'),

  async execute({ referee, action, respond, localizer, localizerFor, mayPostPublicly }) {
    const { guildId } = action.place;
    if (guildId === null) return { refused: 'serverOnly' };
    const found = await lookUpLeaderboard(referee.store, guildId, action.userId, 1);
    if (!mayPostPublicly(action))
      return respond.replyPrivately(leaderboardView(localizer, found, action.userId));
    await respond.reply(leaderboardView(localizerFor(found.language ?? action.locale), found, action.userId));
    return undefined;
  },

  buttons: [
    onButton(
      BUTTONS.page,
      'update',
      async ({ referee, action, respond, localizerFor }, [askerId, language, page]) => {
        const { guildId } = action.place;
        if (guildId === null) return { refused: 'serverOnly' };
        const found = await lookUpLeaderboard(referee.store, guildId, askerId, page);
        return respond.update(leaderboardView(localizerFor(language), found, askerId));
      },
    ),
  ],
};
