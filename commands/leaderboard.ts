import { BUTTONS } from '../src/discord/buttons.js';
import { onButton, type Subcommand } from '../src/discord/command.js';
import { leaderboardView } from '../src/discord/views/leaderboard.js';
import { lookUpLeaderboard } from '../src/referee/standings.js';
import { subcommand } from './options.js';

export const leaderboard: Subcommand = {
  definition: subcommand('leaderboard'),
  async run({ referee, action, respond, voiceOf }) {
    const { place, userId, locale } = action;
    if (place.guildId === null) return { refused: 'serverOnly' };
    const found = await lookUpLeaderboard(referee.store, place.guildId, userId, 1);
    await respond.post(leaderboardView(voiceOf(found.language ?? locale), found, userId));
    return undefined;
  },
  buttons: [
    onButton(
      BUTTONS.page,
      'update',
      async ({ referee, action, respond, voiceOf }, [askerId, language, page]) => {
        const { guildId } = action.place;
        if (guildId === null) return { refused: 'serverOnly' };
        const found = await lookUpLeaderboard(referee.store, guildId, askerId, page);
        await respond.update(leaderboardView(voiceOf(language), found, askerId));
        return undefined;
      },
    ),
  ],
};
