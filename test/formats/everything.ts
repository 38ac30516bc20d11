import { startTournament } from '../commands/setup.js';
import { endSeason, prepareRole, startArena, winTitle } from '../commands/titles.js';
import { ban, beat, startDuel, winRound } from '../support/world.js';

/** Without these the computer learns nothing, and no limit on challenges is stored. */
export const STORES_EVERYTHING = { testing: false, rateLimit: 1000 };

/**
 * Ann does all that the bot offers, and is left in a live game of every kind, each in a channel of its own.
 * Gives their boards. A new fixture is made by stopping the bot after this, and saving what it has stored.
 */
export async function doEverything(world) {
  const { ann, ben, cat, mod, sandbox } = world;
  const [dan, eve] = [world.addPerson('Dan'), world.addPerson('Eve')];
  const place = () => sandbox.addPlace();
  await prepareRole(world).setRole();
  await mod.admin('settings', { season: 'monthly' });
  await ban(world, eve);
  await winTitle(world, ann, [ben, cat]);
  await endSeason(world);
  await winTitle(world, ann, [ben, cat]);

  await beat(ann, ben, sandbox.addPlace({ guildId: sandbox.addServer() }));
  await beat(ben, ann, sandbox.addPlace({ kind: 'dm' }));
  const finished = await beat(ann, dan);
  await ann.press(await ann.run('challenge', { opponent: cat.user }), 'Withdraw');
  await ann.press(await cat.run('challenge', { opponent: ann.user }), 'Decline');
  const thrown = await ann.run('group', { stake: 'Ann pays' });
  await winRound(thrown, ben, ann);
  await ann.press(thrown, 'Reveal');
  await ann.press(await ann.press(await ann.run('arena', { name: 'Ann’s cup' }), 'Cancel arena'), 'Confirm');
  for (const command of ['score', 'history', 'leaderboard', 'rules']) await ann.run(command);

  const bracket = await startTournament(world, [ann, ben, cat, dan]);
  await ann.press(bracket, 'Paper');
  const lobby = await ann.run('tournament', {}, place());
  await ben.press(lobby, 'Join');
  const solo = await ann.run('start', { points: 9, difficulty: 'hard' }, place());
  await ann.press(solo, 'Rock');
  const challenge = await ann.run('challenge', { opponent: dan.user }, place());
  const duelPlace = place();
  const duel = await startDuel(ann, ben, { points: 1 }, duelPlace);
  await ann.run('throw', { move: 'paper' }, duelPlace);
  const stake = await startDuel(ann, ben, { points: 1, stake: 'owes Ann lunch' }, place());
  await ann.press(stake, 'Paper');
  const slow = await ann.run('challenge', { opponent: ben.user, pace: 'slow', points: 2 }, place());
  await winRound(slow, ann, ben);
  await ann.press(slow, 'Paper');
  const group = await ann.run('group', { seconds: 120 }, place());
  await ann.press(group, 'Paper');
  const booked = await ann.run('arena', { 'starts-in': 30, name: 'Ann’s night' }, place());
  await ann.press(booked, 'Join');
  const { arena, boards } = await startArena(world, [ann, ben, cat, dan], place());
  await cat.press(boards[2], 'Paper');
  await dan.press(boards[3], 'Rock');
  await ann.press(boards[0], 'Paper');
  const entrant = boards[1];
  return { finished, bracket, lobby, solo, challenge, duel, stake, slow, group, booked, arena, entrant };
}
