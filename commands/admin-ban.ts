import { userMention } from 'discord.js';
import type { Subcommand } from '../src/discord/interactions/command.js';
import { noticeView } from '../src/discord/views/notice.js';
import { banPlayer, unbanPlayer } from '../src/referee/actions/bans.js';
import { named, subcommand } from './options.js';

export const ban: Subcommand = {
  data: subcommand('ban').addUserOption((option) =>
    named(option, 'player', 'options.banPlayer').setRequired(true),
  ),

  async execute({ referee, action, options, respond, localizer }) {
    const { guildId } = action.place;
    const player = options.getUser('player');
    if (guildId === null) return { refused: 'serverOnly' };
    if (!player) return { refused: 'badOption', option: 'player' };
    await banPlayer(referee, guildId, player.id);
    return respond.replyPrivately(
      noticeView(localizer.t('admin.playerBanned', { player: userMention(player.id) })),
    );
  },
};

export const unban: Subcommand = {
  data: subcommand('unban').addUserOption((option) =>
    named(option, 'player', 'options.unbanPlayer').setRequired(true),
  ),

  async execute({ referee, action, options, respond, localizer }) {
    const { guildId } = action.place;
    const player = options.getUser('player');
    if (guildId === null) return { refused: 'serverOnly' };
    if (!player) return { refused: 'badOption', option: 'player' };
    await unbanPlayer(referee, guildId, player.id);
    return respond.replyPrivately(
      noticeView(localizer.t('admin.playerUnbanned', { player: userMention(player.id) })),
    );
  },
};
