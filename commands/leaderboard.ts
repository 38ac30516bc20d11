import { BUTTONS } from '../src/discord/buttons.js';
import { inServer, onButton, type Subcommand } from '../src/discord/command.js';
import { leaderboardView } from '../src/discord/views/leaderboard.js';
import { lookUpLeaderboard } from '../src/referee/standings.js';
import { subcommand } from './options.js';

export const leaderboard: Subcommand = {
  definition: subcommand('leaderboard'),
  run: inServer(async ({ referee, guildId, action, respond, voiceOf }) => {
    const found = await lookUpLeaderboard(referee.store, guildId, action.userId, 1);
    await respond.post(leaderboardView(voiceOf(found.language ?? action.locale), found, action.userId));
    return undefined;
  }),
  buttons: [
    onButton(
      BUTTONS.page,
      'update',
      inServer(async ({ referee, guildId, respond, voiceOf }, [askerId, language, page]) => {
        const found = await lookUpLeaderboard(referee.store, guildId, askerId, page);
        await respond.update(leaderboardView(voiceOf(language), found, askerId));
        return undefined;
      }),
    ),
  ],
};
