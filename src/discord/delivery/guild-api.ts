import { DiscordAPIError, type REST, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { RoleProblem } from '../../referee/documents/champion-role.js';
import type { ChangeRole } from '../../referee/records/champion-role.js';
import { type Message, toPayload } from '../views/message.js';

const LONGEST_NONCE = 25;

const ROLE_PROBLEMS: Readonly<Record<string | number, RoleProblem>> = {
  [RESTJSONErrorCodes.MissingPermissions]: 'permission',
  [RESTJSONErrorCodes.MissingAccess]: 'permission',
  [RESTJSONErrorCodes.UnknownRole]: 'noRole',
  [RESTJSONErrorCodes.UnknownMember]: 'noMember',
  [RESTJSONErrorCodes.TwoFactorAuthenticationIsRequired]: 'twoFactor',
};

/** The only calls that need a permission. They use the bot's token, so they keep to Discord's 50 a second. */
export interface GuildApi {
  /** Discord posts one message for each `nonce`, so a call that discord.js repeats does no harm. */
  post(channelId: string, message: Message, nonce: string): Promise<void>;
  readonly changeRole: ChangeRole;
}

export function createGuildApi(rest: REST): GuildApi {
  return {
    async post(channelId, message, nonce) {
      const body = { ...toPayload(message).data, nonce: nonce.slice(0, LONGEST_NONCE), enforce_nonce: true };
      await rest.post(Routes.channelMessages(channelId), { body });
    },
    async changeRole(change, guildId, { userId, roleId }) {
      const route = Routes.guildMemberRole(guildId, userId, roleId);
      try {
        await (change === 'give'
          ? rest.put(route, { reason: 'Newest rock, paper, scissors champion' })
          : rest.delete(route, { reason: 'No longer the rock, paper, scissors champion' }));
        return null;
      } catch (error) {
        if (!(error instanceof DiscordAPIError)) throw error;
        return ROLE_PROBLEMS[error.code] ?? 'other';
      }
    },
  };
}
