// A bot of your own that mounts the game, and pays a coin for each win.
import { Client, Events } from 'discord.js';
import { createRps } from 'rps-bot';

const { DISCORD_TOKEN, DISCORD_API_URL } = process.env;
const client = new Client({ intents: [], rest: DISCORD_API_URL ? { api: DISCORD_API_URL } : {} });
const coins = new Map();

const rps = await createRps({ databaseUrl: 'sqlite://data/rps.db' });
rps.attach(client);
rps.on('result', ({ winnerId }) => {
  // The computer's id is null, and it has no use for coins.
  if (winnerId === null) return;
  coins.set(winnerId, (coins.get(winnerId) ?? 0) + 1);
  console.log(`Paid ${winnerId} a coin.`);
});

// The bot's own command works beside the game's.
client.once(Events.ClientReady, async ({ application }) => {
  await application.commands.create({ name: 'coins', description: 'Count your coins' });
  console.log('Ready.');
});
client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand() || interaction.commandName !== 'coins') return;
  await interaction.reply(`Coins: ${coins.get(interaction.user.id) ?? 0}`);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await rps.close();
    await client.destroy();
  });
}

await client.login(DISCORD_TOKEN);
