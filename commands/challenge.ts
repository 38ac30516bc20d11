import {
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIUser,
  ChannelType,
  InteractionContextType,
  PermissionFlagsBits,
} from 'discord.js';
import { type Context, onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { grants } from '../src/discord/interactions/read-interaction.js';
import { show } from '../src/discord/interactions/show.js';
import { ANYONE, BUTTONS } from '../src/discord/views/buttons.js';
import { answerChallenge, claimWin, invite, rematchStored } from '../src/referee/actions/duel.js';
import { lookAt } from '../src/referee/actions/play.js';
import type { Ruling } from '../src/referee/game/commit.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import type { GameOptions } from '../src/referee/game/terms.js';
import { startSolo } from '../src/referee/match/solo.js';
import { named, readGameOptions, subcommand, withDuelOptions } from './options.js';

export const challenge: Subcommand = {
  data: withDuelOptions(
    subcommand('challenge').addUserOption((option) =>
      named(option, 'opponent', 'options.opponent').setRequired(true),
    ),
  ),

  async execute(context) {
    const opponent = context.options.getUser('opponent');
    if (!opponent) return { refused: 'badOption', option: 'opponent' };
    return show(context, await challengeUser(context, opponent, readGameOptions(context.options)));
  },

  buttons: [
    onButton(BUTTONS.answer, 'update', async (context, [gameId, answer]) =>
      show(context, await answerChallenge(context.referee, context.action, gameId, answer)),
    ),
    onButton(BUTTONS.claim, 'update', async (context, [gameId]) =>
      show(context, await claimWin(context.referee, context.action, gameId)),
    ),
    // The ping is waiting in the outbox, and needs only this press's token.
    onButton(BUTTONS.pingOpponent, 'update', async (context, [gameId]) =>
      show(context, await lookAt(context.referee, gameId)),
    ),
    onButton(
      BUTTONS.duelRematch,
      'new message',
      async (context, [gameId, challengerId, opponent, points, variant, pace, stake]) => {
        const opponentId = opponent === ANYONE ? null : opponent;
        const terms = { challengerId, opponentId, points, variant, pace, hadStake: stake !== undefined };
        // Whoever presses Rematch has seen the result, and needs no ping about it.
        if (pace === 'slow')
          context.receipts.told({ id: gameId, version: Infinity }, [context.action.userId]);
        return show(context, await rematchStored(context.referee, context.action, gameId, terms));
      },
    ),
  ],
};

/** Without an opponent the challenge is open, and challenging this bot starts a match against the computer. */
export async function challengeUser(
  context: Context,
  opponent: Pick<APIUser, 'id' | 'bot'> | undefined,
  terms: GameOptions,
): Promise<Ruling> {
  const { referee, action, interaction, botId } = context;
  if (!opponent) return invite(referee, action, null, terms);
  if (opponent.id === botId) {
    const ruling = await startSolo(referee, action, terms);
    return (terms.stake || terms.pace) && !isRefusal(ruling)
      ? { ...ruling, notice: 'againstComputer' }
      : ruling;
  }
  if (opponent.bot) return { refused: 'bot' };
  if (opponent.id !== action.userId && isAbsent(interaction, opponent.id)) return { refused: 'absent' };
  const timedOutUntil = resolvedIn(interaction)?.members?.[opponent.id]?.communication_disabled_until;
  return invite(referee, action, opponent.id, {
    ...terms,
    opponentTimedOutUntil: Date.parse(timedOutUntil ?? '') || undefined,
  });
}

/** The users and members that an interaction's options name. */
function resolvedIn({ data }: APIInteraction): APIInteractionDataResolved | undefined {
  return data && 'resolved' in data && data.resolved && 'users' in data.resolved ? data.resolved : undefined;
}

/** True if Discord's payload shows that the opponent could never see the challenge. */
function isAbsent(interaction: APIInteraction, opponentId: string): boolean {
  const { member, channel } = interaction;
  if (member) {
    const resolved = resolvedIn(interaction);
    // A host's command may have found its opponent in another way than by an option.
    if (!resolved?.users?.[opponentId]) return false;
    const opponent = resolved.members?.[opponentId];
    const { ViewChannel } = PermissionFlagsBits;
    return (
      !opponent || (grants(member.permissions, ViewChannel) && !grants(opponent.permissions, ViewChannel))
    );
  }
  const isSharedChat =
    channel?.type === ChannelType.GroupDM || interaction.context === InteractionContextType.PrivateChannel;
  if (!isSharedChat || !channel || !('recipients' in channel)) return false;
  // Discord does not always list who is in a chat, and an empty list proves nothing.
  const recipients = channel.recipients ?? [];
  return recipients.length > 0 && !recipients.some(({ id }) => id === opponentId);
}
