import { chatInputApplicationCommandMention, inlineCode } from 'discord.js';
import { nearestLanguage } from '../../text/languages.js';
import { type Translate, translator } from '../../text/translate.js';

type Subcommand =
  | 'start'
  | 'challenge'
  | 'open'
  | 'throw'
  | 'board'
  | 'score'
  | 'forfeit'
  | 'leaderboard'
  | 'tournament'
  | 'group'
  | 'arena'
  | 'history'
  | 'forget';

/** All that a view needs to write in one language. */
export interface Localizer {
  readonly language: string;
  readonly t: Translate;
  /** Clickable commands, under the names that the catalogues use for their placeholders. */
  readonly commands: Readonly<Record<Subcommand, string>>;
  /** Joins items as the language does: `a, b and c`. */
  readonly list: (items: readonly string[]) => string;
}

export type LocalizerFor = (locale: string) => Localizer;

export function createLocalizers(commandId: string | undefined): LocalizerFor {
  const mention = (name: Subcommand): string =>
    commandId ? chatInputApplicationCommandMention('rps', name, commandId) : inlineCode(`/rps ${name}`);
  const commands = {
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
  const localizers = new Map<string, Localizer>();

  return (locale) => {
    const language = nearestLanguage(locale);
    const known = localizers.get(language);
    if (known) return known;
    const lists = new Intl.ListFormat(language);
    const localizer: Localizer = {
      language,
      t: translator(language),
      commands,
      list: (items) => lists.format(items),
    };
    localizers.set(language, localizer);
    return localizer;
  };
}
