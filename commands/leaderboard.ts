import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { leaderboardView, seasonEndView } from '../src/discord/views/leaderboard.js';
import type { Localizer } from '../src/discord/views/localizer.js';
import type { Message } from '../src/discord/views/message.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { refreshName } from '../src/referee/records/names.js';
import { lookUpPastSeason } from '../src/referee/records/seasons.js';
import { lookUpLeaderboard } from '../src/referee/records/standings.js';
import { named, subcommand } from './options.js';

export const leaderboard: Subcommand = {
  data: subcommand('leaderboard').addIntegerOption((option) =>
    named(option, 'season', 'options.season').setMinValue(1),
  ),

  async execute({ referee, action, options, respond, localizer, localizerFor, mayPostPublicly }) {
    const { guildId } = action.place;
    if (guildId === null) return { refused: 'serverOnly' };
    await refreshName(referee, action);
    const season = options.getInteger('season');
    const past = season === undefined ? undefined : await lookUpPastSeason(referee.store, guildId, season);
    if (past && isRefusal(past)) return past;
    const found = past ?? (await lookUpLeaderboard(referee.store, guildId, action.userId, 1));
    const view = (reader: Localizer): Message =>
      'endedAt' in found ? seasonEndView(reader, found) : leaderboardView(reader, found, action.userId);
    if (!mayPostPublicly(action)) return respond.replyPrivately(view(localizer));
    await respond.reply(view(localizerFor(found.language ?? action.locale)));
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
