import { inServer, onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { leaderboardView } from '../src/discord/views/leaderboard.js';
import { lookUpLeaderboard } from '../src/referee/records/standings.js';
import { subcommand } from './options.js';

export const leaderboard: Subcommand = {
  definition: subcommand('leaderboard'),
  run: inServer(async ({ referee, guildId, action, respond, localizerFor }) => {
    const found = await lookUpLeaderboard(referee.store, guildId, action.userId, 1);
    await respond.post(leaderboardView(localizerFor(found.language ?? action.locale), found, action.userId));
    return undefined;
  }),
  buttons: [
    onButton(
      BUTTONS.page,
      'update',
      inServer(async ({ referee, guildId, respond, localizerFor }, [askerId, language, page]) => {
        const found = await lookUpLeaderboard(referee.store, guildId, askerId, page);
        await respond.update(leaderboardView(localizerFor(language), found, askerId));
        return undefined;
      }),
    ),
  ],
};
