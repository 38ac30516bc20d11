import { movesOf, ruleFor, type Variant } from '../../rules/variants.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { COLOURS, card, divider, EMOJI, small, text } from './parts.js';

const CHECK = "`printf %s 'rock:…' | sha256sum`";

export function rulesView({ t, commands }: Localizer, variant: Variant): Message {
  const moves = movesOf(variant);
  const rules = moves.flatMap((winner) =>
    moves.flatMap((loser) => {
      const rule = ruleFor(variant, winner, loser);
      return rule ? [`${EMOJI[winner]} › ${EMOJI[loser]}  ${t(`beats.${rule}`)}`] : [];
    }),
  );
  const howTo = (['start', 'challenge', 'tournament', 'throw', 'board', 'score', 'forget'] as const).map(
    (name) => `- ${t(`rules.${name}`, { ...commands, command: commands[name] })}`,
  );
  const container = card(
    COLOURS.playing,
    text(`## ${t(`variants.${variant}`)}`, ...rules, variant === 'rpsls' && small(t('rules.credit'))),
    text(t('rules.match')),
    divider(),
    text(`### ${t('rules.howTo')}`, ...howTo),
    text(`### ${t('rules.fairTitle')}`, t('rules.fair', { check: CHECK })),
  );
  return { components: [container] };
}
