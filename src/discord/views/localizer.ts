import { chatInputApplicationCommandMention, inlineCode } from 'discord.js';
import type { Move } from '../../rules/variants.js';
import { withThemedNames } from '../../text/game-words.js';
import { nearestLanguage } from '../../text/languages.js';
import { type Theme, themedEmoji } from '../../text/theme.js';
import { rewording, type Translate, translator } from '../../text/translate.js';
import { plainText } from './plain-text.js';

export const DEFAULT_COMMAND = 'rps';
/** Stands for a subcommand that is not offered. No user's text holds it, since it is a control character. */
const NOT_OFFERED = '\0';
const BETWEEN_SENTENCES = /(?<=[.!?] |[。！？])/;

const COLOURS = { waiting: 0xf0b232, playing: 0x4f8cff, won: 0x2dc770, lost: 0xf0525a, quiet: 0x8a909c };

/** What a host has made its own. The standalone bot has none of it. */
export interface Customisation {
  readonly command?: string | undefined;
  /** All are offered if this is left out. */
  readonly subcommands?: readonly string[] | undefined;
  readonly theme?: Theme | undefined;
}

/** All that a view needs to write in one language, and in the host's theme. */
export interface Localizer {
  readonly language: string;
  /** Leaves out each sentence that names a subcommand which is not offered, so it may give an empty string. */
  readonly t: Translate;
  /** Clickable commands, under the names that the catalogues use for their placeholders. */
  readonly commands: Readonly<ReturnType<typeof mentionCommands>>;
  readonly offers: (subcommand: string) => boolean;
  /** Joins items as the language does: `a, b and c`. */
  readonly list: (items: readonly string[]) => string;
  readonly theme: Theme;
  readonly emojiOf: (move: Move) => string;
  readonly colours: Readonly<typeof COLOURS>;
}

export type LocalizerFor = (locale: string) => Localizer;

/** `forget` comes with any list but the empty one, so that whoever can start a game can also be erased. */
export function isOffered({ subcommands }: Customisation, name: string): boolean {
  return !subcommands || subcommands.includes(name) || (name === 'forget' && subcommands.length > 0);
}

export function createLocalizers(commandId: string | undefined, custom: Customisation = {}): LocalizerFor {
  const { theme = {} } = custom;
  const shared = {
    commands: mentionCommands(commandId, custom),
    offers: (name: string) => isOffered(custom, name),
    theme,
    emojiOf: (move: Move) => themedEmoji(theme, move),
    // The other colours tell how a game ended, so they stay.
    colours: { ...COLOURS, waiting: theme.color ?? COLOURS.waiting, playing: theme.color ?? COLOURS.playing },
  };
  const localizers = new Map<string, Localizer>();

  return (locale) => {
    const language = nearestLanguage(locale);
    const known = localizers.get(language);
    if (known) return known;
    const lists = new Intl.ListFormat(language);
    const t = withThemedNames(translator(language), theme, plainText);
    const localizer: Localizer = {
      ...shared,
      language,
      t: custom.subcommands ? rewording(t, withoutDeadEnds) : t,
      list: (items) => lists.format(items),
    };
    localizers.set(language, localizer);
    return localizer;
  };
}

function withoutDeadEnds(text: string): string {
  if (!text.includes(NOT_OFFERED)) return text;
  const sentences = text.split(BETWEEN_SENTENCES).filter((sentence) => !sentence.includes(NOT_OFFERED));
  return sentences.join('').trim();
}

/** A command is clickable only once its id is known. */
function mentionCommands(commandId: string | undefined, custom: Customisation) {
  const { command = DEFAULT_COMMAND } = custom;
  function mention(name: string): string {
    if (!isOffered(custom, name)) return NOT_OFFERED;
    return commandId
      ? chatInputApplicationCommandMention(command, name, commandId)
      : inlineCode(`/${command} ${name}`);
  }
  return {
    start: mention('start'),
    challenge: mention('challenge'),
    open: mention('open'),
    throw: mention('throw'),
    board: mention('board'),
    score: mention('score'),
    forfeit: mention('forfeit'),
    leaderboard: mention('leaderboard'),
    tournament: mention('tournament'),
    group: mention('group'),
    arena: mention('arena'),
    history: mention('history'),
    forget: mention('forget'),
  };
}
