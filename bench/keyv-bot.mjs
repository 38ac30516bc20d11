// A host's bot that keeps the game in its own Keyv.
import { Client } from 'discord.js';
import { createRps } from 'rps-bot';
import { keyvAt } from './keyvs.mjs';

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
const rps = await createRps({ keyv: keyvAt(process.env.KEYV_AT), rateLimit: 1_000_000 });
rps.attach(client);
client.once('clientReady', () => console.log('Ready.'));
await client.login(process.env.DISCORD_TOKEN);
