// A bot with its own economy: `/duel @friend 50` plays for coins, and `/coins` counts yours. No crash loses a coin.
import KeyvPostgres from '@keyv/postgres';
import { Client, Events, MessageFlags, SlashCommandBuilder } from 'discord.js';
import { Keyv } from 'keyv';
import { createRps } from 'rps-bot';

const { DISCORD_TOKEN, DISCORD_API_URL, POSTGRES_URL } = process.env;
const STARTING_COINS = 100;

// By default Keyv takes a failed read for a missing key, which would hand everyone their starting coins again.
const keyv = new Keyv(new KeyvPostgres({ uri: POSTGRES_URL }), { throwOnErrors: true });

/** @typedef {{ balances: Record<string, number>, holds: Record<string, Record<string, number>> }} Bank */
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Keyv cannot write two keys at once, so balances and holds are one value, changed by one caller at a time.
 * @template T
 * @param {(bank: Bank) => T} change
 */
function withBank(change) {
  const done = queue.then(async () => {
    const bank = (await keyv.get('bank')) ?? { balances: {}, holds: {} };
    const result = change(bank);
    await keyv.set('bank', bank);
    return result;
  });
  queue = done.catch(() => {});
  return done;
}

/** @type {(bank: Bank, userId: string) => number} */
const balanceOf = (bank, userId) => bank.balances[userId] ?? STARTING_COINS;

const rps = await createRps({
  keyv,
  // Both callbacks can be called again for the same id, so coins that are held already are not taken twice.
  beforeStart: ({ id, playerIds, data: coins }) =>
    withBank((bank) => {
      if (typeof coins !== 'number') return undefined;
      const unpaid = playerIds.filter((userId) => !bank.holds[id]?.[userId]);
      if (unpaid.some((userId) => balanceOf(bank, userId) < coins)) return `You both need ${coins} coins.`;
      for (const userId of unpaid) {
        bank.balances[userId] = balanceOf(bank, userId) - coins;
        bank.holds[id] = { ...bank.holds[id], [userId]: coins };
      }
      return undefined;
    }),
  // The loser's coins go to the winner, and everyone else's go back.
  onEnd: ({ id, winnerId, loserId }) =>
    withBank((bank) => {
      for (const [userId, coins] of Object.entries(bank.holds[id] ?? {})) {
        const paidTo = userId === loserId && winnerId ? winnerId : userId;
        bank.balances[paidTo] = balanceOf(bank, paidTo) + coins;
      }
      delete bank.holds[id];
    }),
});

const client = new Client({ intents: [], rest: DISCORD_API_URL ? { api: DISCORD_API_URL } : {} });
rps.attach(client, { register: false });

const duel = new SlashCommandBuilder()
  .setName('duel')
  .setDescription('Play rock, paper, scissors for coins')
  .addUserOption((option) => option.setName('opponent').setDescription('Whom to play').setRequired(true))
  .addIntegerOption((option) =>
    option.setName('coins').setDescription('The wager').setMinValue(1).setRequired(true),
  );

client.once(Events.ClientReady, async ({ application }) => {
  await application.commands.set([duel, { name: 'coins', description: 'Count your coins' }, ...rps.commands]);
  console.log('Ready.');
});

client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  if (interaction.commandName === 'duel') {
    const opponent = interaction.options.getUser('opponent');
    const coins = interaction.options.getInteger('coins', true);
    await rps.challenge(interaction, { opponent, stake: `${coins} coins`, data: coins });
  } else if (interaction.commandName === 'coins') {
    const coins = await withBank((bank) => balanceOf(bank, interaction.user.id));
    await interaction.reply({ content: `Coins: ${coins}`, flags: MessageFlags.Ephemeral });
  }
});
// discord.js emits what a listener throws, and that would otherwise end the process.
client.on(Events.Error, console.error);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => rps.close().then(() => Promise.all([client.destroy(), keyv.disconnect()])));
}

await client.login(DISCORD_TOKEN);
