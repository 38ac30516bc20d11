// Fills a database through the store and the referee, as play would, but without the wait for Discord.
import assert from 'node:assert/strict';
import { answerChallenge, invite } from '../src/referee/actions/duel.js';
import { MAX_TURN_SECONDS } from '../src/referee/documents/messages.js';
import { type Player, playerId, players } from '../src/referee/documents/player.js';
import type { Action, Referee } from '../src/referee/game/referee.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { secureRandom } from '../src/rules/random.js';
import { snowflakes } from '../src/sandbox/ids.js';
import type { Store } from '../src/store/types.js';
import { peopleOf, serverOf, userOf } from './people.js';

/** Few enough for a database server to commit within the second that the store allows it. */
const BATCH = 1000;

async function inBatches(count: number, work: (numbers: number[]) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < count; first += BATCH) {
    await work(Array.from({ length: Math.min(BATCH, count - first) }, (_, step) => first + step));
  }
}

export function seedPlayers(
  store: Store,
  count: number,
  playerOf: (person: number) => Player,
): Promise<void> {
  return inBatches(count, (people) =>
    store.update('seed', (transaction) =>
      Promise.all(
        people.map(async (person) => {
          const player = playerOf(person);
          const id = playerId(player.guildId, player.userId);
          await transaction.get(players, id);
          transaction.put(players, id, player);
        }),
      ),
    ),
  );
}

/** Accepted duels on the longest clock, between the couples from `firstCouple` on. */
export function seedLiveDuels(store: Store, count: number, firstCouple: number): Promise<void> {
  const nextId = snowflakes(Date.now);
  const referee: Referee = {
    store,
    now: Date.now,
    random: secureRandom,
    turnSeconds: MAX_TURN_SECONDS,
    testing: false,
    steadySince: () => 0,
    onChange() {},
    onOutbox() {},
    onResult() {},
    onGroup() {},
    onChampion() {},
    limitsUsers: false,
    startsTooManyGames: () => false,
  };

  function actionOf(person: number): Action {
    const [id, guildId, sentAt] = [nextId(), serverOf(person), Date.now()];
    return {
      id,
      userId: userOf(person),
      name: `Player ${person}`,
      place: { guildId, channelId: guildId, route: guildId },
      locale: 'en-US',
      canManageServer: false,
      botMayPost: false,
      sentAt,
      clockSkew: 0,

      audience: 'channel',
    };
  }

  async function startDuel(number: number): Promise<void> {
    const [challenger, opponent] = peopleOf(firstCouple + number);
    const challenge = actionOf(challenger);
    await invite(referee, challenge, userOf(opponent), {});
    const update = await answerChallenge(referee, actionOf(opponent), challenge.id, 'accept');
    assert(!isRefusal(update) && update.game.phase === 'playing');
  }
  return inBatches(count, (numbers) => Promise.all(numbers.map(startDuel)));
}
