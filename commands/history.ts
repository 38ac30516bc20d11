import type { Subcommand } from '../src/discord/interactions/command.js';
import { historyView } from '../src/discord/views/history.js';
import { lookUpHistory } from '../src/referee/records/history.js';
import { refreshName } from '../src/referee/records/names.js';
import { named, subcommand } from './options.js';

export const history: Subcommand = {
  data: subcommand('history').addUserOption((option) => named(option, 'player', 'options.historyPlayer')),

  async execute({ referee, action, options, respond, localizer }) {
    const { guildId } = action.place;
    const playerId = options.getUser('player')?.id ?? action.userId;
    if (guildId === null && playerId !== action.userId) return { refused: 'ownRecordOnly' };
    await refreshName(referee, action);
    return respond.replyPrivately(
      historyView(localizer, await lookUpHistory(referee.store, guildId, playerId)),
    );
  },
};
