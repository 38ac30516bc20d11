import { buttonsOf, type Message, textOf } from '../../src/sandbox/message.js';
import type { Sandbox } from '../../src/sandbox/sandbox.js';

export type Ledger = ReturnType<typeof keepLedger>;

/** What players have been shown, read from the messages alone, private ones included. */
export function keepLedger(sandbox: Sandbox) {
  /** By game, or for a tournament's match by channel and pair. */
  const results = new Map<string, { guildId: string; winner: string; loser: string }>();
  /** By channel, as each tournament has one to itself. */
  const titles = new Map<string, { guildId: string; winner: string }>();
  const endedDuels = new Set<string>();
  const wonDuels = new Set<string>();
  const contradictions = new Set<string>();
  const timeOuts = new Set<string>();
  const channels = new Map<string, { board?: Message; ended: number }>();

  function channel(id: string) {
    if (!channels.has(id)) channels.set(id, { ended: 0 });
    return channels.get(id);
  }

  function note(book, key: string, entry): void {
    const earlier = book.get(key) ?? entry;
    if (earlier.winner !== entry.winner) contradictions.add(`${key} was shown with two winners.`);
    book.set(key, earlier);
  }

  function readTournament({ place }: Message, text: string): boolean {
    const { id, guildId } = place;
    for (const line of text.split('\n')) {
      const [, loser] = /~~<@(\d+)>~~/.exec(line) ?? [];
      const [, winner] = /\*\*<@(\d+)>\*\*/.exec(line) ?? [];
      if (!loser) continue;
      if (line.includes('(0-0)')) timeOuts.add(`In channel ${id}, ${loser} was put out without playing.`);
      else note(results, `${id} ${[winner, loser].sort()}`, { guildId, winner, loser });
    }
    const [, winner] = /<@(\d+)> wins the tournament/.exec(text) ?? [];
    if (winner) note(titles, id, { guildId, winner });
    return titles.has(id);
  }

  function readDuel(message: Message, text: string): boolean {
    const { id, guildId } = message.place;
    const { board } = channel(id);
    // A closed challenge has no button to name its game.
    const game = gameOf(message) ?? (board?.id === message.id ? gameOf(board) : undefined);
    const [, winner] = /<@(\d+)> wins the match/.exec(text) ?? [];
    const loser = /<@(\d+)> vs <@(\d+)>/.exec(text)?.find((found, index) => index > 0 && found !== winner);
    if (winner) note(results, game, { guildId, winner, loser });
    if (/lapsed|ran out/.test(text)) timeOuts.add(`Time ran out in game ${game}.`);
    // The bot withdraws a challenge whose first post failed.
    if (!winner && !/lapsed|withdrew|no result/.test(text)) return false;
    if (winner) wonDuels.add(game);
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

function gameOf(message: Message | undefined): string | undefined {
  const id = message && buttonsOf(message)[0]?.custom_id;
  return id?.split(':')[2];
}
