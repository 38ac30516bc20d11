import { heading, orderedList, subtext, unorderedList } from 'discord.js';
import { judge, movesOf, type Variant } from '../../rules/variants.js';
import { ruleLine, variantCredit, variantName } from '../../text/game-words.js';
import type { en } from '../../text/languages/en.js';
import { BUTTONS, RULES_PAGES, type RulesPage } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, container, row, text } from './parts.js';

/** A subcommand that has a sentence of its own in the rules. */
type ExplainedCommand = keyof Localizer['commands'] & keyof typeof en.rules;

/** Each page fits on one phone screen, and has a button for each of the others. */
export function rulesView(localizer: Localizer, variant: Variant, page: RulesPage = 'basics'): Message {
  const hasMoreThanTitle = (other: RulesPage): boolean =>
    pageLines(localizer, variant, other).slice(1).some(Boolean);
  const others = RULES_PAGES.filter((other) => other !== page && hasMoreThanTitle(other)).map((other) =>
    button(BUTTONS.rules.id(variant, other), localizer.t(`rules.pages.${other}`)),
  );
  return {
    components: [
      container(localizer.colours.playing, text(...pageLines(localizer, variant, page)), row(...others)),
    ],
  };
}

function pageLines({ t, commands, offers, emojiOf }: Localizer, variant: Variant, page: RulesPage): string[] {
  const howTo = (...names: ExplainedCommand[]): string => {
    const lines = names.map((name) => t(`rules.${name}`, { ...commands, command: commands[name] }));
    return lines.some(Boolean) ? unorderedList(lines.filter(Boolean)) : '';
  };
  const title = heading(t(`rules.pages.${page}`), 3);
  switch (page) {
    case 'basics': {
      const moves = movesOf(variant);
      const rules = moves.flatMap((winner) =>
        moves
          .filter((loser) => judge(variant, winner, loser) === 'win')
          .map((loser) => `${emojiOf(winner)} › ${emojiOf(loser)}  ${ruleLine(t, variant, winner, loser)}`),
      );
      const credit = variantCredit(t, variant);
      const waysToPlay = howTo('start', 'challenge');
      const help = [t('rules.match'), waysToPlay && heading(t('rules.howTo'), 3), waysToPlay];
      // The rules of a larger variant fill the screen, and `/rps rules` alone has the help.
      const hasRoom = moves.length <= movesOf('classic').length;
      return [
        heading(variantName(t, variant), 3),
        ...rules,
        credit && subtext(credit),
        ...(hasRoom ? help : []),
      ];
    }
    case 'games':
      return [
        title,
        offers('challenge') || offers('open') ? unorderedList([t('rules.slow'), t('rules.stake')]) : '',
        howTo('group', 'tournament', 'arena'),
      ];
    case 'commands':
      return [title, howTo('throw', 'board', 'score', 'history', 'forget')];
    case 'fair':
      return [
        heading(t('rules.fairTitle'), 3),
        t('rules.fair'),
        orderedList([t('rules.fairNote'), t('rules.fairHash'), t('rules.fairCompare')]),
      ];
  }
}
