import { z } from 'zod';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import { gameId, id, move, variant } from '../../referee/documents/fields.js';
import { MAX_TURN_SECONDS } from '../../referee/documents/messages.js';
import { PACES } from '../../referee/documents/server.js';
import { ANSWERS } from '../../referee/match/challenges.js';
import { LOBBY_CHOICES } from '../../referee/tournament/lobby.js';
import { FINDS } from '../../rules/group.js';
import { MAX_POINTS } from '../../rules/match.js';

/** Buttons outlive releases in old messages: add new ids, and never change what an old one means. */
const FORMAT = '1';
/** Stands for the opponent of an open challenge. */
export const ANYONE = '0';

export const RULES_PAGES = ['basics', 'games', 'commands', 'fair'] as const;
export type RulesPage = (typeof RULES_PAGES)[number];

const number = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const points = number.pipe(z.number().min(1).max(MAX_POINTS));
const language = z.string().regex(/^[\w-]{2,12}$/);
/** A stake does not fit into a button, so a Rematch says only that there was one. */
const stakeMark = z.literal('stake');

export function stakeMarkOf(stake: string | null): 'stake'[] {
  return stake === null ? [] : ['stake'];
}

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
    parse(customId) {
      if (!customId.startsWith(prefix)) return undefined;
      const [, givenName, ...values] = customId.split(':');
      return givenName === name ? args.safeParse(values).data : undefined;
    },
  };
}

export const BUTTONS = {
  /**
   * The game, the version of the board that opened its newest round, and the move. The move is any text,
   * because its variant may have been removed since the button was posted.
   */
  move: kind('move', z.tuple([gameId, number, z.string()])),
  answer: kind('answer', z.tuple([id, z.enum(ANSWERS)])),
  lobby: kind('lobby', z.tuple([id, z.enum(LOBBY_CHOICES)])),
  joinArena: kind('arena', z.tuple([id, z.literal('join')])),
  leaveArena: kind('arena', z.tuple([id, z.literal('leave')])),
  ownArenaBoard: kind('arena', z.tuple([id, z.literal('board')])),
  arenaNextWeek: kind('arena', z.tuple([id, z.literal('again')])),
  askToCancelArena: kind('arena', z.tuple([id, z.literal('cancel')])),
  pause: kind('pause', z.tuple([gameId, z.enum(['on', 'off'])])),
  /** These two confirm that a game is to be cancelled for everyone. */
  cancelTournament: kind('cancel', z.tuple([id])),
  cancelArena: kind('cancel-arena', z.tuple([id])),
  /** The player, and the terms. */
  soloRematch: kind('solo', z.tuple([id, points, variant, z.enum(DIFFICULTIES)])),
  /** The finished match, its challenger, its opponent or `ANYONE`, and the terms. */
  duelRematch: kind('duel', z.tuple([id, id, id, points, variant, z.enum(PACES)], stakeMark)),
  verify: kind('verify', z.tuple([id])),
  claim: kind('claim', z.tuple([id])),
  pingOpponent: kind('nudge', z.tuple([id])),
  /** The group, the version of the board that opened its round, and the move. */
  groupThrow: kind('throw', z.tuple([id, number, move])),
  reveal: kind('reveal', z.tuple([id])),
  /** The finished group, and the terms, with each round's seconds last. */
  groupRematch: kind(
    'group',
    z.tuple([id, z.enum(FINDS), variant, number.pipe(z.number().min(1).max(MAX_TURN_SECONDS))], stakeMark),
  ),
  /** It names the finished match, and works only while that is stored: a host's data does not fit into a button. */
  storedRematch: kind('rematch', z.tuple([id])),
  resume: kind('resume', z.tuple([id])),
  /** The game, and its phase if it had yet to begin. */
  forfeit: kind('forfeit', z.tuple([gameId], z.enum(['challenge', 'lobby']))),
  /** Who asked for the leaderboard, its language, and the page to show. */
  page: kind('page', z.tuple([id, language, number])),
  resetPlayer: kind('reset', z.tuple([id])),
  ban: kind('ban', z.tuple([id])),
  endSeason: kind('season', z.tuple([number])),
  forget: kind('forget', z.tuple([id])),
  rules: kind('rules', z.tuple([variant, z.enum(RULES_PAGES)])),
  dismiss: kind('dismiss', z.tuple([])),
};
