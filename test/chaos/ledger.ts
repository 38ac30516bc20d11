import { buttonsOf, type Message, textOf } from '../../src/sandbox/message.js';
import type { User } from '../../src/sandbox/people.js';
import type { Sandbox } from '../../src/sandbox/sandbox.js';

export type Ledger = ReturnType<typeof keepLedger>;

/** What players have been shown, read from the messages alone, private ones included. */
export function keepLedger(sandbox: Sandbox, people: readonly User[]) {
  /** By game, or for a tournament's match by channel and pair. */
  const results = new Map<string, { guildId: string; winner: string; loser: string }>();
  /** By channel, as each tournament has one to itself. */
  const titles = new Map<string, { guildId: string; winner: string }>();
  const endedDuels = new Set<string>();
  const wonDuels = new Set<string>();
  const contradictions = new Set<string>();
  const timeOuts = new Set<string>();
  const gamesShown = new Map<string, string>();
  const channels = new Map<string, { board?: Message; ended: number }>();

  function channel(id: string) {
    if (!channels.has(id)) channels.set(id, { ended: 0 });
    return channels.get(id);
  }

  /** A bracket shows names, and a mention only where it knows none. */
  function idOf(shown: string | undefined): string | undefined {
    return people.find(({ id, name }) => shown === name || shown === `<@${id}>`)?.id;
  }

  /** A challenge that was withdrawn has no buttons, so each message is remembered by the game that it showed. */
  function gameIn(message: Message): string | undefined {
    const game = gameOf(message, ['move', 'answer', 'lobby', 'duel']) ?? gamesShown.get(message.id);
    if (game) gamesShown.set(message.id, game);
    return game;
  }

  function note(book, key: string, entry): void {
    const earlier = book.get(key) ?? entry;
    if (earlier.winner !== entry.winner) contradictions.add(`${key} was shown with two winners.`);
    book.set(key, earlier);
  }

  function readTournament({ place }: Message, text: string): boolean {
    const { id, guildId } = place;
    for (const line of text.split('\n')) {
      const loser = idOf(/~~(.+?)~~/.exec(line)?.[1]);
      const winner = idOf(/\*\*(.+?)\*\*/.exec(line)?.[1]);
      if (!loser) continue;
      if (line.includes('(0-0)')) timeOuts.add(`In channel ${id}, ${loser} was put out without playing.`);
      else note(results, `${id} ${[winner, loser].sort()}`, { guildId, winner, loser });
    }
    const [, winner] = /<@(\d+)> wins the tournament/.exec(text) ?? [];
    if (winner) note(titles, id, { guildId, winner });
    return titles.has(id);
  }

  function readDuel(message: Message, text: string): boolean {
    const { guildId } = message.place;
    const game = gameIn(message);
    const [, winner] = /<@(\d+)> wins the match/.exec(text) ?? [];
    const loser = /<@(\d+)> vs <@(\d+)>/.exec(text)?.find((found, index) => index > 0 && found !== winner);
    if (winner && game) note(results, game, { guildId, winner, loser });
    if (/lapsed|ran out/.test(text)) timeOuts.add(`Time ran out in game ${game}.`);
    // The bot withdraws a challenge whose first post failed.
    if (!winner && !/lapsed|withdrew|no result/.test(text)) return false;
    if (winner && game) wonDuels.add(game);
    const isNews = game !== undefined && !endedDuels.has(game);
    endedDuels.add(game);
    return isNews;
  }

  function read(message: Message): void {
    const here = channels.get(message.place.id);
    if (!here) return;
    const text = textOf(message);
    const wasOver = titles.has(message.place.id);
    const hasEnded = text.includes('🏟️') ? readTournament(message, text) : readDuel(message, text);
    if (hasEnded && !wasOver) Object.assign(here, { board: undefined, ended: here.ended + 1 });

    const game = gameOf(message);
    if (hasEnded || message.private || game === undefined || endedDuels.has(game)) return;
    if (BigInt(message.id) >= BigInt(here.board?.id ?? 0)) here.board = message;
  }

  sandbox.events.on('change', read);
  return {
    results,
    titles,
    contradictions,
    timeOuts,
    duels: () => wonDuels.size,
    /** Starts to follow a channel: its newest live board, and how many games have ended there. */
    channel,
  };
}

/** The game that a message's first button names, if that is of one of these kinds: by default, a live game's. */
function gameOf(message: Message | undefined, kinds = ['move', 'answer', 'lobby']): string | undefined {
  const id = message && buttonsOf(message)[0]?.custom_id;
  const [, kind, game] = id?.split(':') ?? [];
  return kinds.includes(kind) ? game : undefined;
}
