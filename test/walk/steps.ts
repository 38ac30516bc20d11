// What can happen next. A step that finds nothing to act on does nothing.
import { DAY, HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import type { Fault } from '../../src/sandbox/faults.js';
import { textOf } from '../../src/sandbox/message.js';
import { KINDS, kindName, seatsOf } from './stored.js';
import { enabledButtons, type Walk } from './walk.js';

const MOVES = ['rock', 'paper', 'scissors'];
/** These end or hold up a game, so they are pressed seldom. */
const SELDOM = /Decline|Withdraw|Leave|Cancel|Pause|Claim|Reveal/;

const FAULTS: Record<string, Fault> = {
  'lost answer': { on: 'callback', status: 404, code: 10062, times: Infinity },
  'lost response': { on: ['callback', 'edit', 'follow-up'], when: 'after', reset: true },
  'failed edit': { on: 'edit', status: 500, times: Infinity },
  'failed follow-up': { on: ['follow-up', 'channel'], status: 500, times: Infinity },
  silence: { on: ['edit', 'follow-up', 'channel'], status: 400, times: Infinity },
};

/** Each step, after how often it is taken, and before the fault that it always meets. */
const STEPS: Record<string, [weight: number, take: (walk: Walk) => unknown, fault?: string]> = {
  start: [10, start],
  press: [30, (walk) => press(walk, pickGame(walk))],
  'double click': [4, (walk) => press(walk, pickGame(walk), { times: 2 })],
  'outdated press': [4, (walk) => press(walk, pickGame(walk), { isOutdated: true })],
  'simultaneous presses': [14, pressTogether],
  'press on any message': [4, pressAnywhere],
  'typed throw': [12, (walk) => type(walk, 'throw', { move: walk.chance.pick(MOVES) })],
  'typed throw and a reminder': [4, throwAndWait],
  'typed board': [3, (walk) => type(walk, 'board')],
  'typed forfeit': [1, (walk) => type(walk, 'forfeit')],
  'typed forfeit of a slow duel': [2, forfeitSlowDuel],
  'typed throw at a stake': [1, throwAtStake],
  'typed throw beside a challenge': [1.5, challengeAndThrow],
  'early claim': [4, claimEarly],
  'unseen round': [5, playUnseen, 'silence'],
  'unseen arena round': [1.5, playUnseenInArena, 'silence'],
  'group left alone': [2, leaveGroupAlone],
  'group left alone unseen': [2, leaveGroupAlone, 'silence'],
  'catch up': [8, catchUp],
  wait: [8, wait],
  restart: [1, restart],
  ban: [2.5, ban],
  erasure: [1.3, erase],
};

export const EVERY_STEP = [...Object.keys(STEPS), ...Object.keys(FAULTS), 'unban', 'private press'];

export async function takeStep(walk: Walk) {
  const { world, chance, step } = walk;
  const name = pickWeighted(walk, Object.keys(STEPS), (one) => STEPS[one][0]);
  const mayFail = !['catch up', 'restart', 'erasure'].includes(name);
  const fault =
    STEPS[name][2] ?? (mayFail && chance.happens(0.25) ? chance.pick(Object.keys(FAULTS)) : undefined);
  walk.log.push(fault ? `${name}, with a ${fault}` : name);
  const lift = fault && world.sandbox.fault({ ...FAULTS[fault], on: (request) => strikes(request.kind) });

  function strikes(kind: string) {
    if (![FAULTS[fault].on].flat().some((one) => one === kind)) return false;
    step.fault = fault;
    walk.reached.add(fault);
    return true;
  }

  await STEPS[name][1](walk);
  await walk.settle();
  if (step.sent.length > 0 || name === 'wait' || name === 'restart') walk.reached.add(name);
  // The clock stands still within a step.
  await world.wait(chance.between(1, 1500));
  await walk.settle();
  if (lift) lift();
}

function pickWeighted<T>({ chance }: Walk, items: T[], weightOf: (item: T) => number): T | undefined {
  let left = (chance.between(0, 9999) / 10_000) * items.reduce((sum, item) => sum + weightOf(item), 0);
  return items.find((item) => {
    left -= weightOf(item);
    return left < 0;
  });
}

function liveGames(walk: Walk) {
  return walk.games.filter(({ endedAt }) => endedAt === null);
}

/** The games of many players need more presses. */
function pickGame(walk: Walk) {
  return pickWeighted(
    walk,
    liveGames(walk),
    ({ kind }) => ({ tournament: 4, arena: 3, entrant: 2 })[kind] ?? 1,
  );
}

function pickOfKind(walk: Walk, kind: string) {
  return pickWeighted(walk, liveGames(walk), (game) => Number(kindName(game) === kind)) ?? null;
}

/** Mostly someone whom the game is waiting for, and sometimes anyone. */
function pickPerson(walk: Walk, game) {
  const isOpenToAll = game.kind === 'group' && game.group.rounds === 0;
  const idle = seatsOf(game).filter(({ holder, slot }) => !holder[slot]);
  return pickWeighted(walk, walk.people, ({ id }) => {
    if (isOpenToAll) return game.group.throws[id] ? 1 : 20;
    if (game.phase === 'lobby') return id === game.hostId ? 2 : 1;
    if (game.phase === 'challenge') return id === game.opponentId ? 20 : 1;
    return idle.some(({ userId }) => userId === id) ? 40 : 1;
  });
}

function pickButton(walk: Walk, message) {
  return pickWeighted(walk, enabledButtons(message), ({ label }) => (SELDOM.test(label) ? 1 : 15));
}

function start(walk: Walk, wanted?: string) {
  const { chance, people, places } = walk;
  const live = liveGames(walk).map(kindName);
  // Few games at a time get further than many.
  const kind = wanted ?? pickWeighted(walk, KINDS, (one) => (live.includes(one) ? 1 : 10));
  const [host, other] = chance.shuffle(people);
  const variant = chance.pick(['classic', 'classic', 'rpsls']);
  const points = chance.between(1, 2);
  const [command, options] = {
    solo: ['start', { points }],
    duel: ['challenge', { points, opponent: other.user }],
    'open challenge': ['open', { points }],
    'slow duel': ['challenge', { points, opponent: other.user, pace: 'slow' }],
    tournament: ['tournament', { points: 1 }],
    group: ['group', { find: chance.pick(['winner', 'loser']), seconds: chance.pick([30, 120]) }],
    arena: ['arena', { points, minutes: 3, 'starts-in': chance.between(0, 1) }],
  }[kind] as [string, object];
  const stake = ['slow duel', 'group'].includes(kind) && chance.happens(0.3) && { stake: 'sings' };
  const starter = kind === 'arena' ? walk.world.mod : host;
  walk.run(starter, chance.pick(places), `rps ${command}`, { variant, ...stake, ...options });
}

function press(walk: Walk, game, { times = 1, isOutdated = false } = {}) {
  if (!game) return;
  const person = game.kind === 'entrant' ? personOf(walk, game.userId) : pickPerson(walk, game);
  const boards = walk.boardsOf(game).filter(({ userId }) => userId === null || userId === person.id);
  if (boards.length === 0) return;
  const current = walk.chance.pick(boards).message;
  const message = isOutdated ? walk.chance.pick(walk.versions.get(current.id)) : current;
  const button = pickButton(walk, message);
  // A question's Cancel replaces its message, even if that has become a private board since it was drawn.
  if (!button || button.custom_id.endsWith(':dismiss')) return;
  if (message.private) walk.reached.add('private press');
  for (let click = 0; click < times; click++) walk.press(person, message, button);
}

function pressTogether(walk: Walk) {
  const game = pickGame(walk);
  if (!game) return;
  const entrants = liveGames(walk).filter(({ arenaId }) => arenaId && arenaId === game.arenaId);
  const games = game.kind === 'entrant' ? entrants : Array(walk.chance.between(2, 4)).fill(game);
  for (const one of games) press(walk, one);
}

/** This reaches Rematch, the questions that the bot asks, and boards that have been replaced. */
function pressAnywhere(walk: Walk) {
  const { chance, world } = walk;
  const person = chance.pick(walk.people);
  const recent = world.sandbox
    .messages(person.user, chance.pick(walk.places))
    .filter((message) => enabledButtons(message).length > 0)
    // An erasure is a step of its own.
    .filter((message) => !enabledButtons(message).some(({ custom_id }) => custom_id.includes(':forget:')))
    .slice(-5);
  if (recent.length === 0) return;
  const message = chance.pick(recent);
  walk.press(person, message, chance.pick(enabledButtons(message)));
}

async function type(walk: Walk, command: string, options = {}, game = pickGame(walk)) {
  if (!game) return;
  const person = pickPerson(walk, game);
  const place = placeOf(walk, game);
  const interaction = walk.run(person, place, `rps ${command}`, options);
  await walk.settle();
  // The bot may ask which game was meant.
  const reply = interaction.original();
  const buttons = reply ? enabledButtons(reply) : [];
  if (buttons.at(-1)?.custom_id.endsWith(':dismiss')) walk.press(person, reply, walk.chance.pick(buttons));
}

/** The reminder comes while the move is hidden, and while the throw's token is the newest. */
async function throwAndWait(walk: Walk) {
  const duels = liveGames(walk).filter((game) => game.phase === 'playing' && kindName(game) === 'duel');
  if (duels.length === 0) return;
  await type(walk, 'throw', { move: walk.chance.pick(MOVES) }, walk.chance.pick(duels));
  await walk.settle();
  await pass(walk, 85 * SECOND);
}

/** The move could be for the slow duel, or for the live challenge that its player has just made there. */
async function challengeAndThrow(walk: Walk) {
  const slow = pickOfKind(walk, 'slow duel');
  if (!slow) return start(walk, 'slow duel');
  const person = pickPerson(walk, slow);
  const place = placeOf(walk, slow);
  walk.run(person, place, 'rps open', { points: 1 });
  await walk.settle();
  walk.run(person, place, 'rps throw', { move: 'rock' });
}

/** A round is tied, and the challenger moves again and claims the match at once. */
async function claimEarly(walk: Walk) {
  const slow = pickOfKind(walk, 'slow duel');
  if (!slow) return start(walk, 'slow duel');
  const { id, challengerId, opponentId } = slow;
  for (const [userId, label] of [
    [opponentId, 'Rock'],
    [challengerId, 'Rock'],
    [challengerId, 'Rock'],
    [challengerId, 'Claim'],
  ]) {
    const [board] = walk
      .boardsOf(walk.games.find((game) => game.id === id))
      .filter((one) => one.userId === null);
    const button = board && enabledButtons(board.message).find((one) => one.label === label);
    if (button) walk.press(personOf(walk, userId), board.message, button);
    await walk.settle();
  }
  const { duel } = walk.games.find((game) => game.id === id);
  if (duel.match.rounds > 0 && duel.hidden[0]) walk.reached.add('claim that comes too soon');
}

/** Only a lone slow duel could be taken for the game that is meant. */
async function forfeitSlowDuel(walk: Walk) {
  const slow = pickOfKind(walk, 'slow duel');
  if (!slow) return start(walk, 'slow duel');
  const asked = walk.run(personOf(walk, slow.challengerId), placeOf(walk, slow), 'rps forfeit');
  await walk.settle();
  if (asked.original() && textOf(asked.original()).startsWith('Give up this'))
    walk.reached.add('lone slow duel');
}

async function throwAtStake(walk: Walk) {
  const [host, other] = walk.chance.shuffle(walk.people);
  const place = walk.chance.pick(walk.places);
  walk.run(host, place, 'rps group', { stake: 'sings', seconds: 30 });
  await walk.settle();
  const asked = walk.run(other, place, 'rps throw', { move: 'rock' });
  await walk.settle();
  if (asked.original() && /^Play your move.*Stake/s.test(textOf(asked.original())))
    walk.reached.add('lone stake');
}

/** Three tie a group's round, and then let its time and the next round's run out. */
async function leaveGroupAlone(walk: Walk) {
  const game = pickOfKind(walk, 'group');
  const [board] = game ? walk.boardsOf(game) : [];
  const rock = board && enabledButtons(board.message).find(({ label }) => label === 'Rock');
  if (!rock || board.userId !== null) return;
  for (const person of walk.people.slice(0, 3)) walk.press(person, board.message, rock);
  await walk.settle();
  for (const _ of [1, 2]) await pass(walk, game.turnSeconds * SECOND + SECOND);
}

/** Typed throws open a round that only the last to type is shown. They move in it too, and its time runs out. */
async function playUnseen(walk: Walk, among = liveGames(walk)) {
  const isRunning = (game) =>
    !game.computer && !game.slow && game.phase === 'playing' && seatsOf(game).length > 1;
  const game = pickWeighted(walk, among.filter(isRunning), ({ kind }) => (kind === 'entrant' ? 5 : 1));
  if (!game) return;
  const place = placeOf(walk, game);
  const seated = [...seatsOf(game).map(({ userId }) => userId), game.match?.opponentId];
  const players = seated.flatMap((userId) => personOf(walk, userId) ?? []);
  for (const person of [...players, ...players.slice(-1)]) {
    walk.run(person, place, 'rps throw', { move: 'rock' });
    await walk.settle();
    walk.world.skip(SECOND);
  }
  // This is in two parts, since a group's first round has to run out before another opens.
  for (const _ of [1, 2]) await pass(walk, game.turnSeconds * SECOND + SECOND);
  walk.reached.add(`unseen round in ${kindName(game)}`);
}

/** An arena's matches are too short to be come upon often, so this opens one and has two people paired. */
async function playUnseenInArena(walk: Walk) {
  const terms = { points: 2, minutes: 3, 'starts-in': 0 };
  const booked = walk.run(walk.world.mod, walk.chance.pick(walk.places), 'rps arena', terms);
  await walk.settle();
  const join = enabledButtons(booked.original()).find(({ label }) => label === 'Join');
  if (!join) return;
  const people = walk.chance.shuffle(walk.people).slice(0, 2);
  for (const person of people) walk.press(person, booked.original(), join);
  await walk.settle();
  await pass(walk, 4 * SECOND);
  await walk.settle();
  await playUnseen(
    walk,
    liveGames(walk).filter(({ arenaId }) => arenaId === booked.id),
  );
}

/** A player who has yet to move presses a board that the bot can no longer edit, or has failed to. */
function catchUp(walk: Walk) {
  const choices = liveGames(walk)
    .flatMap(walk.boardsOf)
    .filter(({ message, canBeEdited }) => !canBeEdited || walk.behind.has(message.id))
    .flatMap((board) =>
      seatsOf(board.game)
        .filter(({ userId, holder, slot }) => userId && !holder[slot] && (board.userId ?? userId) === userId)
        .map(({ userId }) => ({ ...board, person: personOf(walk, userId) })),
    )
    .filter(({ message }) => enabledButtons(message).some(({ label }) => label === 'Rock'))
    .filter(({ person }) => person && !walk.banned.has(person));
  if (choices.length === 0) return;
  const { game, userId, message, person } = walk.chance.pick(choices);
  const rock = enabledButtons(message).find(({ label }) => label === 'Rock');
  walk.press(person, message, rock);
  walk.step.mended = { gameId: game.id, messageId: message.id, userId };
}

async function wait(walk: Walk) {
  const pauses = [3 * SECOND, 12 * SECOND, 45 * SECOND, 100 * SECOND, 16 * MINUTE, 2 * DAY + HOUR];
  const weights = [10, 10, 5, 3, 2, 1];
  await pass(
    walk,
    pickWeighted(walk, pauses, (pause) => weights[pauses.indexOf(pause)]),
  );
}

export async function pass(walk: Walk, milliseconds: number) {
  walk.log.push(`  ${milliseconds / SECOND} seconds pass`);
  await walk.world.wait(milliseconds);
}

async function restart({ world, chance, log }: Walk) {
  const downFor = chance.pick([SECOND, SECOND, MINUTE, 20 * MINUTE]);
  log.push(`  the bot is down for ${downFor / SECOND} seconds`);
  await world.stopBot();
  world.skip(downFor);
  await world.startBot();
}

/** Bans someone, or lifts the ban that stands. */
async function ban(walk: Walk) {
  const { world, chance, banned } = walk;
  const [lifted] = banned;
  const person = lifted ?? chance.pick(walk.people.filter((one) => one !== world.mod));
  const command = `rps-admin ${lifted ? 'unban' : 'ban'}`;
  const asked = walk.run(world.mod, world.channel, command, { player: person.user });
  if (banned.delete(person)) return walk.reached.add('unban');
  await walk.settle();
  // A fault may have lost the question.
  const question = asked.original();
  const [confirm] = question ? enabledButtons(question) : [];
  if (!confirm) return;
  walk.press(world.mod, question, confirm);
  banned.add(person);
}

async function erase(walk: Walk) {
  const person = walk.chance.pick(walk.people);
  const asked = walk.run(person, walk.world.channel, 'rps forget');
  await walk.settle();
  walk.press(person, asked.original(), enabledButtons(asked.original())[0]);
  walk.step.erasedId = person.id;
}

function personOf(walk: Walk, userId: string) {
  return walk.people.find(({ id }) => id === userId);
}

function placeOf(walk: Walk, game) {
  return walk.places.find(({ id }) => id === game.place.channelId);
}
