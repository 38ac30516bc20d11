import { ChannelType, InteractionContextType, PermissionFlagsBits } from 'discord.js';
import { type Context, onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { grants } from '../src/discord/interactions/read-interaction.js';
import { show } from '../src/discord/interactions/show.js';
import { ANYONE, BUTTONS } from '../src/discord/views/buttons.js';
import { answerChallenge, claimWin, invite, rematch } from '../src/referee/actions/duel.js';
import { lookAt } from '../src/referee/actions/play.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { startSolo } from '../src/referee/match/solo.js';
import { named, readGameOptions, subcommand, withDuelOptions } from './options.js';

export const challenge: Subcommand = {
  data: withDuelOptions(
    subcommand('challenge').addUserOption((option) =>
      named(option, 'opponent', 'options.opponent').setRequired(true),
    ),
  ),

  async execute(context) {
    const { referee, action, options, botId } = context;
    const opponent = options.getUser('opponent');
    if (!opponent) return { refused: 'badOption', option: 'opponent' };
    const terms = readGameOptions(options);
    if (opponent.id === botId) {
      const ruling = await startSolo(referee, action, terms);
      return show(
        context,
        (terms.stake || terms.pace) && !isRefusal(ruling) ? { ...ruling, notice: 'againstComputer' } : ruling,
      );
    }
    if (opponent.bot) return { refused: 'bot' };
    if (opponent.id !== action.userId && isAbsent(context, opponent.id)) return { refused: 'absent' };
    const opponentTimedOutUntil =
      Date.parse(options.getMember('opponent')?.communication_disabled_until ?? '') || undefined;
    const outcome = await invite(referee, action, opponent.id, { ...terms, opponentTimedOutUntil });
    return show(context, outcome);
  },

  buttons: [
    onButton(BUTTONS.answer, 'update', async (context, [gameId, answer]) => {
      const outcome = await answerChallenge(context.referee, context.action, gameId, answer);
      return show(context, outcome);
    }),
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
      async (context, [gameId, challengerId, opponent, points, variant, pace]) => {
        const terms = {
          gameId,
          challengerId,
          opponentId: opponent === ANYONE ? null : opponent,
          points,
          variant,
          pace,
        };
        // Whoever presses Rematch has seen the result, and needs no ping about it.
        if (pace === 'slow')
          context.receipts.told({ id: gameId, version: Infinity }, [context.action.userId]);
        return show(context, await rematch(context.referee, context.action, terms));
      },
    ),
  ],
};

/** True if Discord's payload shows that the opponent could never see the challenge. */
function isAbsent({ interaction, options }: Context, opponentId: string): boolean {
  const { member, channel } = interaction;
  if (member) {
    const opponent = options.getMember('opponent');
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
