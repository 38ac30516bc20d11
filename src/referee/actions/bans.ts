import { SECOND } from '../../base/time.js';
import type { Transaction } from '../../store/types.js';
import { banId, bans } from '../documents/ban.js';
import { games } from '../documents/game.js';
import { batchesNaming } from '../documents/indexes.js';
import { loadPlayer, savePlayer } from '../documents/player.js';
import {
  type PastSeason,
  pastSeasonId,
  pastSeasons,
  SEASONS_KEPT,
  seasonWithout,
} from '../documents/season.js';
import { loadServer, servers, serverWithout } from '../documents/server.js';
import { changeGame, commit } from '../game/commit.js';
import type { Referee } from '../game/referee.js';
import { takeRoleFrom } from '../records/champion-role.js';
import { kindOf } from './kinds.js';

const RESUME_AFTER = 5 * SECOND;

/**
 * One commit holds the ban and all that it takes away. Their live games then end one by one.
 * A game that finishes first brings them no rank and no title. Resolves to false if they were banned already.
 */
export async function banPlayer(referee: Referee, guildId: string, userId: string): Promise<boolean> {
  const id = banId(guildId, userId);
  const isNew = await commit(referee, guildId, null, async (transaction) => {
    if (await transaction.get(bans, id)) return false;
    const server = await loadServer(transaction, guildId);
    transaction.put(servers, guildId, serverWithout(server, userId));
    await Promise.all([
      transaction.discard(bans, id),
      markPlayer(transaction, guildId, userId, true),
      takeRoleFrom(transaction, guildId, userId, { isErased: false }),
      removeFromArchive(transaction, guildId, userId, server.season),
    ]);
    transaction.put(bans, id, { guildId, unfinished: { userId, resumeAt: referee.now() + RESUME_AFTER } });
    return true;
  });
  await finishBan(referee, id);
  return isNew;
}

/** Ends the banned player's live games, unless that has been done. It can be cut off, or run twice at once. */
export async function finishBan(referee: Referee, id: string): Promise<void> {
  const { store } = referee;
  const ban = await store.get(bans, id);
  if (!ban?.unfinished) return;
  await leaveGamesWithPeople(referee, ban.guildId, ban.unfinished.userId);
  await store.update(id, async (transaction) => {
    if (await transaction.get(bans, id)) transaction.put(bans, id, { ...ban, unfinished: null });
  });
}

/** Their rating returns to the leaderboard, but no place in the archive or the champions. False if no ban stood. */
export function unbanPlayer({ store }: Referee, guildId: string, userId: string): Promise<boolean> {
  return store.update(guildId, async (transaction) => {
    const ban = await transaction.get(bans, banId(guildId, userId));
    await transaction.discard(bans, banId(guildId, userId));
    await markPlayer(transaction, guildId, userId, false);
    return ban !== undefined;
  });
}

async function markPlayer(
  transaction: Transaction,
  guildId: string,
  userId: string,
  isBanned: boolean,
): Promise<void> {
  savePlayer(transaction, { ...(await loadPlayer(transaction, guildId, userId)), isBanned });
}

async function removeFromArchive(
  transaction: Transaction,
  guildId: string,
  userId: string,
  runningSeason: number,
): Promise<void> {
  const ids = Array.from({ length: Math.min(SEASONS_KEPT, runningSeason - 1) }, (_, back) =>
    pastSeasonId(guildId, runningSeason - 1 - back),
  );
  await Promise.all(
    ids.map(async (id) => {
      const past = await transaction.get(pastSeasons, id);
      if (past) transaction.put(pastSeasons, id, disqualify(past, userId));
    }),
  );
}

/** Groups and arenas are not among a player's live games, so this looks through every game that names them. */
async function leaveGamesWithPeople(referee: Referee, guildId: string, userId: string): Promise<void> {
  const { store } = referee;
  for await (const ids of batchesNaming(store, userId, `${games.name}/`)) {
    for (const found of await Promise.all(ids.map((id) => store.get(games, id)))) {
      if (found?.endedAt !== null || found.place.guildId !== guildId || kindOf(found).pace(found) === 'solo')
        continue;
      await changeGame(referee, found.id, null, async (tx, game) => {
        return game.endedAt === null ? kindOf(game).remove(tx, game, userId, 'banned') : { game };
      });
    }
  }
}

/** Those who finished behind a cheat move up a place. */
function disqualify(past: PastSeason, userId: string): PastSeason {
  const theirRank = past.standings.find((standing) => standing.userId === userId)?.rank ?? Infinity;
  const { standings, ...rest } = seasonWithout(past, userId);
  return {
    ...rest,
    standings: standings.map((standing) =>
      standing.rank > theirRank ? { ...standing, rank: standing.rank - 1 } : standing,
    ),
  };
}
