import { userMention } from 'discord.js';
import { isKnownUser } from '../../referee/documents/fields.js';
import type { Named } from '../../referee/records/standings.js';
import type { Localizer } from './localizer.js';
import { plainText } from './plain-text.js';

/** As long as a mention. A longer name would wrap on a phone, or take a full bracket past 4,000 characters. */
export const LONGEST_NAME = 23;
/** No view cuts a name shorter than this, so what tells two names apart must lie within it. */
const SHORTEST_CUT = 20;
const DIGITS_OF_ID = 4;

/**
 * A player's display name, cut to `longest` characters. A mention that does not ping may show as a bare
 * number, so one stands in only where no name is known.
 */
export function playerName(userId: string, name: string | null | undefined, longest = Infinity): string {
  return plainText(cutToFit(name ?? '', longest)) || userMention(userId);
}

/** A user's words, cut so that `plainText` makes at most `longest` characters of them. */
export function cutToFit(words: string, longest: number): string {
  const letters = [...words].slice(0, longest);
  let cut = words;
  while (plainText(cut).length > longest && cut !== '…') {
    letters.pop();
    cut = `${letters.join('')}…`;
  }
  return cut;
}

/**
 * Gives a function that names any of these people. Those who would look alike get the last digits of their
 * ids, as in `Sam (4821)`, which are the same in every message.
 */
export function tellApart(people: readonly Named[]): (person: Named) => string | null {
  const lookOf = (name: string | null): string => plainText(cutToFit(name ?? '', SHORTEST_CUT));
  const looks = people.map(({ userId, name }) => ({ userId, look: lookOf(name) }));
  return ({ userId, name }) => {
    const own = lookOf(name);
    const alike = looks.filter((other) => other.look === own && other.userId !== userId);
    if (!name || !own || alike.length === 0) return name;
    let digits = DIGITS_OF_ID;
    while (alike.some((other) => other.userId.slice(-digits) === userId.slice(-digits))) digits++;
    const tag = ` (${userId.slice(-digits)})`;
    return cutToFit(name, SHORTEST_CUT - tag.length) + tag;
  };
}

/** The name that a player has in a game, cut to fit. No id stands for a user who was erased. */
export function nameOf(
  localizer: Localizer,
  { names }: { readonly names: Readonly<Record<string, string>> },
  userId: string | null | undefined,
): string {
  return isKnownUser(userId) ? playerName(userId, names[userId], LONGEST_NAME) : erasedName(localizer);
}

export function mentionOf(localizer: Localizer, userId: string | null | undefined): string {
  return isKnownUser(userId) ? userMention(userId) : erasedName(localizer);
}

export function erasedName({ t }: Pick<Localizer, 't'>): string {
  return `*${t('board.erased')}*`;
}
