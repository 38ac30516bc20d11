import { type Game, games } from '../documents/game.js';
import type { SentReminder } from '../documents/game-fields.js';
import type { Referee } from '../game/referee.js';
import { kindOf } from './kinds.js';

interface Tidied {
  readonly game: Game;
  /** Reminders that now name fewer players than their message does. One that names nobody is to be deleted. */
  readonly reminderEdits: readonly SentReminder[];
}

/** Takes out of each reminder the players who have moved since, or whose match is over. */
export function dropAnsweredReminders(game: Game): Tidied {
  if (game.reminders.length === 0) return { game, reminderEdits: [] };
  const idle = game.endedAt === null ? kindOf(game).idlePlayers(game) : [];
  const current = game.reminders.map((reminder) => {
    const userIds = reminder.userIds.filter((reminded) =>
      idle.some(({ userId, openedIn }) => userId === reminded && openedIn <= reminder.version),
    );
    return userIds.length === reminder.userIds.length ? reminder : { ...reminder, userIds };
  });
  const reminderEdits = current.filter((reminder) => !game.reminders.includes(reminder));
  const reminders = current.filter(({ userIds }) => userIds.length > 0);
  return { game: reminderEdits.length > 0 ? { ...game, reminders } : game, reminderEdits };
}

/** Stores a reminder that has been sent. Its players may have moved meanwhile, so it may need an edit at once. */
export function saveReminder(
  { store }: Referee,
  gameId: string,
  sent: SentReminder,
): Promise<Tidied['reminderEdits']> {
  return store.update(gameId, async (transaction) => {
    const before = await transaction.get(games, gameId);
    if (!before) return [{ ...sent, userIds: [] }];
    const { game, reminderEdits } = dropAnsweredReminders({
      ...before,
      reminders: [...before.reminders, sent],
    });
    transaction.put(games, gameId, game);
    return reminderEdits;
  });
}
