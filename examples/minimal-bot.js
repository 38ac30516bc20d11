// The whole idea of rps-bot in one file. In a clone: `npm run build`, then `node examples/minimal-bot.js`.
// Put the DISCORD_TOKEN of a spare application in .env, because this replaces that application's /rps.
import 'dotenv/config';
import { randomInt } from 'node:crypto';
import { ButtonStyle, Client, ComponentType, Routes, ApplicationCommandOptionType as Type } from 'discord.js';
import Keyv from 'keyv';
import { createMatch, judge, movesOf, parseMove, playRound, winnerOf } from 'rps-bot/rules';

/** @import { ButtonInteraction, ChatInputCommandInteraction, RepliableInteraction } from 'discord.js' */
/** @import { Match, Move } from 'rps-bot/rules' */
/** @typedef {{ id: string, players: string[], accepted: boolean, match: Match, hidden: (Move | null)[] }} Game */

const MOVES = movesOf('classic');
const VERDICTS = { win: 'you win!', loss: 'you lose.', tie: "it's a tie." };
// With no adapter, Keyv keeps everything in memory. Give it one, and games outlast a restart.
const store = new Keyv({ throwOnErrors: true });

// Discord checks a command against its definition, so `points` always arrives in range.
const integer = { type: Type.Integer, min_value: 1, max_value: 100 };
const points = { ...integer, name: 'points', description: 'Points needed to win', required: true };
const opponent = { type: Type.User, name: 'opponent', description: 'Whom to challenge', required: true };
const subcommands = [
  { name: 'start', description: 'Play a match against the computer', options: [points] },
  { name: 'challenge', description: 'Challenge someone to a duel', options: [opponent, points] },
  { name: 'score', description: 'Show a record' },
].map((subcommand) => ({ ...subcommand, type: Type.Subcommand }));

/** @param {ChatInputCommandInteraction} command */
async function onCommand(command) {
  const { id, user, options } = command;
  if (options.getSubcommand() === 'score') {
    const { wins, losses } = await recordOf(user.id);
    return command.reply(`${wins} win${wins === 1 ? '' : 's'}, ${losses} loss${losses === 1 ? '' : 'es'}`);
  }
  const invited = options.getUser('opponent');
  if (invited?.id === user.id) return refuse(command, 'You cannot play against yourself.');
  if (invited?.bot) return refuse(command, 'Bots cannot accept a challenge.');

  // A game with one player is against the computer, which needs no asking.
  const players = invited ? [user.id, invited.id] : [user.id];
  const match = createMatch(options.getInteger('points', true));
  const game = { id, players, accepted: !invited, match, hidden: openingMoves(players) };
  await store.set(`game:${id}`, game);
  return command.reply(drawBoard(game));
}

/** @param {ButtonInteraction} press */
async function onPress(press) {
  // A button's id holds all that a press needs: the game, the round that it was drawn for, and the choice.
  const [id, round, choice = ''] = press.customId.split(':');
  /** @type {Game | undefined} */
  const game = await store.get(`game:${id}`);
  if (!game) return refuse(press, 'This game is too old to use.');
  const seat = game.players.indexOf(press.user.id);
  if (seat === -1) return refuse(press, 'This is someone else’s match.');
  // A button of an earlier round, as in the second half of a double click, only brings the board up to date.
  if (Number(round) !== game.match.rounds) return press.update(drawBoard(game));

  const move = parseMove(choice);
  if (move) {
    const earlier = game.hidden[seat];
    if (earlier) return refuse(press, `You already chose ${earlier} this round, and the first move stands.`);
    game.hidden[seat] = move;
  } else {
    if (seat === 0) return refuse(press, 'This is your own challenge, so someone else has to answer it.');
    game.accepted = true;
  }
  const [first, second] = game.hidden;
  if (first && second) {
    game.match = playRound(game.match, first, second);
    game.hidden = openingMoves(game.players);
  }
  // Store first and show second, so that nobody sees a result which is then lost.
  await store.set(`game:${id}`, game);
  if (winnerOf(game.match) !== undefined) await recordResult(game);
  return press.update(drawBoard(game));
}

/** The computer chooses as a round opens, so it cannot peek. @param {string[]} players */
const openingMoves = (players) => [null, players[1] ? null : (MOVES[randomInt(MOVES.length)] ?? null)];

/** Only the person who acted sees a refusal. @param {RepliableInteraction} to @param {string} content */
const refuse = (to, content) => to.reply({ content, flags: 'Ephemeral' });

/** @param {string} player @returns {Promise<{ wins: number, losses: number }>} */
const recordOf = async (player) => (await store.get(`record:${player}`)) ?? { wins: 0, losses: 0 };

/** @param {Game} game */
async function recordResult({ players, match }) {
  for (const [seat, player] of players.entries()) {
    const record = await recordOf(player);
    record[seat === winnerOf(match) ? 'wins' : 'losses'] += 1;
    await store.set(`record:${player}`, record);
  }
}

/** A board is drawn from the stored game alone. It shows who has moved, but not what. @param {Game} game */
function drawBoard({ id, players, accepted, match, hidden }) {
  const names = players.map((player) => `<@${player}>`);
  const buttons = (accepted ? MOVES : ['accept']).map((choice) => ({
    type: ComponentType.Button,
    style: ButtonStyle.Primary,
    label: choice.charAt(0).toUpperCase() + choice.slice(1),
    customId: `${id}:${match.rounds}:${choice}`,
  }));
  const components = [{ type: ComponentType.ActionRow, components: buttons }];
  if (!accepted) return { content: `${names[0]} challenges ${names[1]}!`, components };

  const lines = [`${names[0]} vs ${names[1] ?? 'the computer'}`, describeLastRound(match, names)];
  const winner = winnerOf(match);
  const idle = names.filter((_, seat) => !hidden[seat]);
  if (winner === undefined) lines.push(`Waiting for ${idle.join(' and ')}`);
  else if (names[1]) lines.push(`${names[winner]} wins the match!`);
  else lines.push(winner === 0 ? 'Congratulations! You won!' : 'Sorry, you lost. Better luck next time!');
  return { content: lines.join('\n'), components: winner === undefined ? components : [] };
}

/** @param {Match} match @param {string[]} names */
function describeLastRound(match, names) {
  const moves = match.recent.at(-1);
  if (!moves) return names[1] ? 'Moves stay secret until both are in.' : 'Pick a move below.';
  const outcome = judge('classic', ...moves);
  const score = `(${match.score.join('-')})`;
  if (!names[1]) return `The computer chose ${moves[1]}, so ${VERDICTS[outcome]} ${score}`;
  if (outcome === 'tie') return `Both chose ${moves[0]}, so it's a tie. ${score}`;
  return `${moves.join(' vs ')}: ${names[outcome === 'win' ? 0 : 1]} wins the round. ${score}`;
}

// Commands and presses arrive without any intent.
const { DISCORD_TOKEN, DISCORD_API_URL } = process.env;
const client = new Client({ intents: [], rest: DISCORD_API_URL ? { api: DISCORD_API_URL } : {} });

// Two presses at once would read the same game, and the second to store it would undo the first. So each
// interaction waits until the one before it has been answered.
let queue = Promise.resolve();
client.on('interactionCreate', (interaction) => {
  async function answer() {
    if (interaction.isChatInputCommand() && interaction.commandName === 'rps') await onCommand(interaction);
    if (interaction.isButton()) await onPress(interaction);
  }
  queue = queue.then(answer).catch((error) => console.error(String(error)));
});
client.once('clientReady', async ({ application }) => {
  const body = { name: 'rps', description: 'Play rock, paper, scissors', options: subcommands };
  await client.rest.post(Routes.applicationCommands(application.id), { body });
  console.log('Ready.');
});
await client.login(DISCORD_TOKEN);

// What the real bot adds, and why (docs/architecture.md has the way in):
// - One atomic commit for a move and its records, since a crash between two writes here would lose a result.
//   Commits also replace the queue, in which one slow answer holds up every game.
// - Clocks, since a player who walks away leaves a game here open, and stored, for ever.
// - Receipts of who has been shown a round, since nobody should lose on time to a board that never arrived.
// - Ratings, games for a crowd, a computer that learns and ten languages, because those keep people playing.
