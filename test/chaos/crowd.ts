import { setTimeout as sleep } from 'node:timers/promises';
import { buttonsOf, textOf } from '../../src/sandbox/message.js';
import type { Place, User } from '../../src/sandbox/people.js';
import type { Sandbox } from '../../src/sandbox/sandbox.js';
import { createChance } from './chance.js';
import type { Ledger } from './ledger.js';
import { TURN_MS, until } from './patience.js';
import type { Weather } from './weather.js';

export type Crowd = ReturnType<typeof startCrowd>;

/** Few enough that people play in several channels at once, so that their commits conflict. */
const PEOPLE = 12;
const DUEL_TABLES = 8;
const MOVES = ['Rock', 'Paper', 'Scissors', 'Lizard', 'Spock'];
/** How long a player waits for an answer before pressing again. */
const IMPATIENCE_MS = 1000;
const PAUSE_MS = 200;

export function addPeople(sandbox: Sandbox): User[] {
  // No name is the start of another, since a lobby is searched for them.
  return Array.from({ length: PEOPLE }, (_, index) => sandbox.addUser({ name: `Player ${index + 10}` }));
}

/** People who play game after game, never give up, and go only by the messages that they see. */
export function startCrowd(sandbox: Sandbox, people: User[], ledger: Ledger, weather: Weather, seed: number) {
  const guildIds = [sandbox.guildId, sandbox.addServer()];
  /** Everyone who sat down anywhere. */
  const seats: { user: User; place: Place }[] = [];
  let state: 'playing' | 'finishing' | 'gone' = 'playing';
  let tablesInUse = 0;

  function sitDown(users: User[], guildId: string): Place {
    const place = sandbox.addPlace({ guildId });
    seats.push(...users.map((user) => ({ user, place })));
    return place;
  }

  async function playOneGame(users: User[], place: Place, chance, [opening, terms]): Promise<void> {
    const seen = ledger.channel(place.id);
    const run = (user, name, options?) => sandbox.command(user, place, `rps ${name}`, options);

    function turnOf(user: User) {
      const { board } = seen;
      if (!board) return user === users[0] ? run(user, opening, terms) : undefined;
      const labels = buttonsOf(board).map(({ label }) => label);
      if (labels.includes('Accept'))
        return user === users[1] ? sandbox.press(user, board, 'Accept') : undefined;
      if (labels.includes('Join')) {
        const absent = users.filter(({ name }) => !textOf(board).includes(name));
        if (absent.includes(user)) return sandbox.press(user, board, 'Join');
        return user === users[0] && absent.length === 0 ? sandbox.press(user, board, 'Start') : undefined;
      }
      const move = chance.pick(MOVES.filter((label) => labels.includes(label)));
      return chance.happens(0.1) ? run(user, 'throw', { move }) : sandbox.press(user, board, move);
    }

    for (const before = seen.ended; seen.ended === before && state !== 'gone'; ) {
      const { board } = seen;
      await settled(users.flatMap((user) => turnOf(user) ?? []));
      if (seen.board !== board || seen.ended !== before) continue;
      await settled([run(board ? chance.pick(users) : users[0], 'board')]);
      await sleep(PAUSE_MS);
    }
  }

  async function settled(interactions): Promise<void> {
    const answers = interactions.map((interaction) => weather.maybeRepeat(interaction).answer);
    await Promise.race([Promise.all(answers), sleep(IMPATIENCE_MS)]);
  }

  async function keepPlaying(playOne: () => Promise<void>): Promise<void> {
    tablesInUse += 1;
    while (state === 'playing') await playOne();
    tablesInUse -= 1;
  }

  for (let table = 0; table < DUEL_TABLES; table++) {
    const chance = createChance(seed, `duels ${table}`);
    const pair = chance.shuffle(people).slice(0, 2);
    const place = sitDown(pair, guildIds[table % guildIds.length]);
    const terms = () => ({ opponent: pair[1], points: chance.between(1, 2) });
    void keepPlaying(() => playOneGame(pair, place, chance, ['challenge', terms()]));
  }
  for (const guildId of guildIds) {
    const chance = createChance(seed, `tournaments ${guildId}`);
    // With five moves, ten ties in a row, which would look like a time-out, is one match in ten million.
    const terms = { points: 1, variant: 'rpsls', 'turn-seconds': TURN_MS / 1000 };
    void keepPlaying(() => {
      const entrants = chance.shuffle(people).slice(0, chance.between(3, 8));
      return playOneGame(entrants, sitDown(entrants, guildId), chance, ['tournament', terms]);
    });
  }

  return {
    people,
    guildIds,
    seats,
    async finish() {
      state = 'finishing';
      await until('the last games to end', () => tablesInUse === 0);
    },
    leave() {
      state = 'gone';
    },
  };
}
