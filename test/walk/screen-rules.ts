// What a player must be told, in every kind of game. Each compares a step with the games as they were before it.
import { expect } from 'vitest';
import { DAY, MINUTE } from '../../src/base/time.js';
import { outboxes } from '../../src/referee/documents/outbox.js';
import { buttonsOf, textOf } from '../../src/sandbox/message.js';
import { kindName, seatsOf } from './stored.js';
import { enabledButtons, type Walk } from './walk.js';

export const SCREEN_RULES = [
  nobodyLosesUntold,
  noGroupPlaysUnseen,
  pingsLeadToButtons,
  endingsAreAnnounced,
  theIdleAreTold,
  typedCommandsNeverGuess,
  typedMovesTakeNoStake,
].map((rule) => (walk: Walk) => {
  const check = rule(walk);
  let before = [];
  return async (step: Walk['step']) => {
    await check(step, before);
    before = walk.games;
  };
});

/** Whoever loses on time had that round's buttons before them, and in a slow duel had known for two days. */
function nobodyLosesUntold(walk: Walk) {
  const heard: { userId: string; at: number }[] = [];
  return ({ sent, written }: Walk['step'], before) => {
    const at = walk.world.now();
    for (const userId of [...sent.map((one) => one.userId), ...written.flatMap(({ pinged }) => pinged)])
      heard.push({ userId, at });

    for (const [event, { kind, id, loserId, ending }] of walk.world.events) {
      if (event !== 'result' || ending !== 'timeout' || kind === 'solo') continue;
      const game = [...before, ...walk.games].find((one) =>
        one.kind === 'entrant'
          ? id.startsWith(one.arenaId) && one.userId === loserId
          : id.startsWith(one.id) && one.kind !== 'arena',
      );
      const round = walk.lastRounds.get(`${game.id} ${loserId}`);
      const showsRound = (message) =>
        (!message.private || message.origin.user.id === loserId) &&
        enabledButtons(message).some(
          ({ custom_id }) =>
            custom_id.startsWith(`1:move:${game.id}:`) && Number(custom_id.split(':')[3]) >= round,
        );
      const wasTold = game.slow
        ? heard.some(
            (one) =>
              one.userId === loserId && one.at >= game.slow.waitingSince && one.at <= at - 2 * DAY + MINUTE,
          )
        : [...walk.versions.values()].flat().some(showsRound);
      expect(wasTold, `${loserId} lost ${kindName(game)} ${game.id} on time without being told`).toBe(true);
      walk.reached.add('loss on time');
    }
  };
}

/** A group enters no record, so its rounds are looked at here: one that is played without someone was shown. */
function noGroupPlaysUnseen(walk: Walk) {
  return ({ erasedId }: Walk['step'], before) => {
    for (const game of walk.games.filter(({ kind }) => kind === 'group')) {
      const was = before.find(({ id, endedAt }) => id === game.id && endedAt === null);
      const { rounds, lastRound, ending } = game.group;
      const wentWithout =
        ending?.reason === 'tooFew' ? !game.hasLostPlayer : rounds > was?.group.rounds && lastRound.idle > 0;
      // An erased player is thrown for without a wait, and nobody is in the first round until they throw.
      if (!was || !wentWithout || was.group.stillIn.some((id) => !isPerson(id) || id === erasedId)) continue;
      const played = ending?.reason === 'tooFew' ? rounds + 1 : rounds;
      const roundsShown = [...walk.versions.values()]
        .flat()
        .flatMap(enabledButtons)
        .filter(({ custom_id }) => custom_id.startsWith(`1:throw:${game.id}:`))
        .map(({ custom_id }) => Number(custom_id.split(':')[3]));
      const opened = was.turn.version + played - was.group.rounds - 1;
      if (played > 1)
        expect(
          Math.max(...roundsShown),
          `Group ${game.id} played round ${played} unseen`,
        ).toBeGreaterThanOrEqual(opened);
    }
  };
}

/** From its first version on, a ping that asks for a press has buttons, or a link to a board that has. */
function pingsLeadToButtons(walk: Walk) {
  const asks = /challenges|your move|has moved in|new stage|throw again|opened a rematch|has begun/;
  const everHadButtons = (id) => walk.versions.get(id)?.some((version) => buttonsOf(version).length > 0);
  return ({ written }: Walk['step']) => {
    for (const message of written.filter((one) => one.pinged.length > 0 && asks.test(one.content))) {
      const linked = /channels\/\d+\/\d+\/(\d+)/.exec(message.content)?.[1];
      expect(
        buttonsOf(message).length > 0 || everHadButtons(linked),
        `"${message.content}" leads to no button`,
      ).toBe(true);
      walk.reached.add(linked ? 'ping with a link' : 'ping with buttons');
    }
  };
}

/** Those whom an ending concerns are pinged with it, or it waits for them in the outbox. */
function endingsAreAnnounced(walk: Walk) {
  const ending =
    /wins|loses|no result|no winner|declined|lapsed|removed|cancelled|closed before|did not open/;
  return async ({ sent, written, fault, erasedId }: Walk['step'], before) => {
    for (const game of walk.games.filter(({ endedAt }) => endedAt !== null)) {
      const was = before.find(({ id, endedAt }) => id === game.id && endedAt === null);
      if (!was || fault) continue;
      const waiting = (await walk.world.store.get(outboxes, game.id))?.entries ?? [];
      const told = [
        ...written.filter((message) => ending.test(textOf(message))).flatMap(({ pinged }) => pinged),
        ...waiting.flatMap((entry) => (entry.about === 'result' ? entry.userIds : [])),
        ...sent.map(({ userId }) => userId),
        ...[...walk.banned].map(({ id }) => id),
        erasedId,
      ];
      const untold = concernedBy(was, game, sent).filter(
        (userId) => isPerson(userId) && !told.includes(userId),
      );
      expect(untold, `The end of ${kindName(game)} ${game.id} was not announced to all`).toEqual([]);
      walk.reached.add('announced ending');
    }
  };
}

/** An erased player has no id, or a placeholder that starts with a zero. */
function isPerson(userId?: string | null) {
  return /^[1-9]/.test(userId ?? '');
}

/** When a group or a tournament moves on, those whom it has passed over for their silence are pinged with that. */
function theIdleAreTold(walk: Walk) {
  return async ({ sent, written, fault }: Walk['step'], before) => {
    for (const game of walk.games) {
      const was = before.find(({ id, endedAt }) => id === game.id && endedAt === null);
      const idle = was && !fault ? passedOver(was, game).filter(isPerson) : [];
      if (idle.length === 0) continue;
      const waiting = (await walk.world.store.get(outboxes, game.id))?.entries ?? [];
      const told = [
        ...written.flatMap(
          ({ content }) => content.match(/^(Out|Thrown at random).*/m)?.[0].match(/\d+/g) ?? [],
        ),
        ...waiting.flatMap((entry) => ('userIds' in entry ? entry.userIds : [])),
        // A tournament's result does not ping whoever brought it about.
        ...(game.kind === 'tournament' ? sent.map(({ userId }) => userId) : []),
      ];
      const untold = idle.filter((userId) => !told.includes(userId));
      expect(untold, `The idle of ${game.kind} ${game.id} were not told`).toEqual([]);
      walk.reached.add(`idle in a ${game.kind}`);
    }
  };
}

function passedOver(was, game): string[] {
  if (game.kind === 'tournament') {
    const { length } = was.bracket.stages;
    const hasMovedOn = game.endedAt !== null || game.bracket.stages.length > length;
    return (hasMovedOn && length > 0 ? game.bracket.stages[length - 1] : [])
      .filter(({ reason }) => reason === 'timeout' || reason === 'abandoned')
      .map(({ seeds, winner }) => game.entrants[seeds.find((seed) => seed !== winner)]);
  }
  if (game.kind !== 'group' || game.group.rounds === was.group.rounds) return [];
  const [earlier, last] = [was, game].map(({ group }) => group.lastRound?.players);
  // Of rounds in a row in which nobody throws, only the first pings.
  const isSilent = (players) => players?.every(({ wasIdle }) => wasIdle);
  if (game.endedAt === null && isSilent(earlier) && isSilent(last)) return [];
  return last.filter(({ wasIdle }) => wasIdle).map(({ userId }) => userId);
}

function concernedBy(was, game, sent) {
  if (game.kind === 'group') return game.group.ending.found ? [game.group.ending.found] : [game.hostId];
  if (game.kind === 'arena') return [game.winnerId];
  if (game.kind === 'tournament')
    return was.phase === 'lobby' ? game.entrants : seatsOf(was).map(({ userId }) => userId);
  if (game.kind === 'entrant' || game.computer || game.phase === 'withdrawn') return [];
  // Within a minute of a live round's start, both players count as looking.
  const isByPress = sent.some(({ interaction }) => game.recentActions.includes(interaction.id));
  if (isByPress && !game.slow && game.endedAt < was.duel.turn.openedAt + MINUTE) return [];
  return game.phase === 'over' ? [game.challengerId, game.opponentId] : [game.challengerId];
}

/** A typed forfeit never gives up a slow duel unasked, nor a typed move go to one that has a live match beside it. */
function typedCommandsNeverGuess(walk: Walk) {
  return ({ sent, written }: Walk['step'], before) => {
    if (
      written.some((message) =>
        /^(Play your move|Give up this|Which game|Several games)/.test(textOf(message)),
      )
    )
      walk.reached.add('question about a typed command');
    for (const { interaction, userId, command } of sent.filter((one) =>
      /^rps (throw|forfeit)/.test(one.command ?? ''),
    )) {
      const slow = walk.games.find((game) => game.slow && game.recentActions.includes(interaction.id));
      if (!slow) continue;
      expect(command, `Slow duel ${slow.id} was given up unasked`).toBe('rps throw');
      const started = walk.games.filter(({ id }) => sent.some((one) => one.interaction.id === id));
      const others = [...before, ...started].filter(
        (game) =>
          game.kind === 'match' &&
          !game.slow &&
          game.place.channelId === slow.place.channelId &&
          (game.challengerId === userId ||
            (game.opponentId === userId && (game.phase === 'over' || game.endedAt === null))) &&
          (game.endedAt ?? Infinity) > walk.world.now() - 14 * MINUTE &&
          (game.endedAt === null || BigInt(game.id) > BigInt(slow.id)),
      );
      expect(
        others.map(({ id }) => id),
        `A typed move went to slow duel ${slow.id} unasked`,
      ).toEqual([]);
    }
  };
}

/** A first move takes on a stake, so it is never made by a typed command in someone else's game. */
function typedMovesTakeNoStake(walk: Walk) {
  return ({ sent }: Walk['step'], before) => {
    for (const { interaction, userId } of sent.filter(({ command }) => command === 'rps throw')) {
      const game = walk.games.find((one) => one.stake && one.recentActions.includes(interaction.id));
      if (!game) continue;
      const was = before.find(({ id }) => id === game.id) ?? { ...game, playerIds: [] };
      const isBound =
        was.kind === 'group'
          ? [was.hostId, ...was.playerIds].includes(userId)
          : was.phase !== 'challenge' || was.challengerId === userId;
      expect(isBound, `A typed move took on the stake of ${kindName(was)} ${was.id} unasked`).toBe(true);
    }
  };
}
