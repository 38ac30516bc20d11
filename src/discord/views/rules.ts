import { heading, orderedList, subtext, unorderedList } from 'discord.js';
import { emojiOf, judge, movesOf, type Variant } from '../../rules/variants.js';
import { ruleLine, variantCredit, variantName } from '../../text/game-words.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { COLOURS, container, divider, text } from './parts.js';

export function rulesView({ t, commands }: Localizer, variant: Variant): Message {
  const moves = movesOf(variant);
  const rules = moves.flatMap((winner) =>
    moves
      .filter((loser) => judge(variant, winner, loser) === 'win')
      .map((loser) => `${emojiOf(winner)} › ${emojiOf(loser)}  ${ruleLine(t, variant, winner, loser)}`),
  );
  const credit = variantCredit(t, variant);
  const howTo = (['start', 'challenge', 'tournament', 'throw', 'board', 'score', 'forget'] as const).map(
    (name) => t(`rules.${name}`, { ...commands, command: commands[name] }),
  );
  const body = container(
    COLOURS.playing,
    text(heading(variantName(t, variant), 2), ...rules, credit && subtext(credit)),
    text(t('rules.match')),
    divider(),
    text(heading(t('rules.howTo'), 3), unorderedList(howTo)),
    text(
      heading(t('rules.fairTitle'), 3),
      t('rules.fair'),
      orderedList([t('rules.fairNote'), t('rules.fairHash'), t('rules.fairCompare')]),
    ),
  );
  return { components: [body] };
}
