import { z } from 'zod';
import { id } from '../../referee/documents/fields.js';
import { ANSWERS } from '../../referee/match/challenges.js';
import { LOBBY_CHOICES } from '../../referee/tournament/lobby.js';

/** Buttons outlive releases in old messages: add new ids, and never change what an old one means. */
const FORMAT = '1';

const number = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const language = z.string().regex(/^[\w-]{2,12}$/);

/** A kind of button. Its `custom_id` holds all that its handler needs, so any process can answer any press. */
export interface ButtonKind<Args extends readonly (string | number)[]> {
  id(...args: Args): string;
  /** Undefined for a `custom_id` that is not exactly of this kind, such as another program's. */
  parse(customId: string): Args | undefined;
}

function kind<Args extends readonly (string | number)[]>(
  name: string,
  args: z.ZodType<Args>,
): ButtonKind<Args> {
  const prefix = `${FORMAT}:${name}`;
  return {
    id: (...values) => [prefix, ...values].join(':'),
    parse: (customId) =>
      `${customId}:`.startsWith(`${prefix}:`) ? args.safeParse(customId.split(':').slice(2)).data : undefined,
  };
}

export const BUTTONS = {
  /** The game, the version of the board that opened the newest round on it, and the move, which may be of a variant that has since been removed. */
  move: kind('move', z.tuple([id, number, z.string()])),
  answer: kind('answer', z.tuple([id, z.enum(ANSWERS)])),
  lobby: kind('lobby', z.tuple([id, z.enum(LOBBY_CHOICES)])),
  rematch: kind('rematch', z.tuple([id])),
  resume: kind('resume', z.tuple([id])),
  forfeit: kind('forfeit', z.tuple([id])),
  /** Who asked for the leaderboard, its language, and the page to show. */
  page: kind('page', z.tuple([id, language, number])),
  resetPlayer: kind('reset', z.tuple([id])),
  endSeason: kind('season', z.tuple([number])),
  forget: kind('forget', z.tuple([id])),
  dismiss: kind('dismiss', z.tuple([])),
};
