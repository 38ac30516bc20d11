import { userMention } from 'discord.js';
import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { confirmView, noticeView } from '../src/discord/views/notice.js';
import { banPlayer, unbanPlayer } from '../src/referee/actions/bans.js';
import { isBanned } from '../src/referee/documents/ban.js';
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
    const { t } = localizer;
    const who = { player: userMention(player.id) };
    if (player.bot) return respond.replyPrivately(noticeView(t('admin.botNotBanned')));
    return respond.replyPrivately(
      (await isBanned(referee.store, guildId, player.id))
        ? noticeView(t('admin.alreadyBanned', who))
        : confirmView(localizer, t('admin.confirmBan', who), BUTTONS.ban.id(player.id)),
    );
  },

  // This is on a private message, so only someone whom Discord let run the command can press it.
  buttons: [
    onButton(BUTTONS.ban, 'update', async ({ referee, action, respond, localizer }, [userId]) => {
      const { guildId } = action.place;
      if (guildId === null) return { refused: 'serverOnly' };
      const said = (await banPlayer(referee, guildId, userId)) ? 'playerBanned' : 'alreadyBanned';
      return respond.update(noticeView(localizer.t(`admin.${said}`, { player: userMention(userId) })));
    }),
  ],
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
    const said = (await unbanPlayer(referee, guildId, player.id)) ? 'playerUnbanned' : 'notBanned';
    return respond.replyPrivately(
      noticeView(localizer.t(`admin.${said}`, { player: userMention(player.id) })),
    );
  },
};
