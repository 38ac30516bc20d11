// Plain helpers rather than discord.js's builders, so that a view is one expression with its optional parts inline.

import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIContainerComponent,
  type APISectionComponent,
  type APISeparatorComponent,
  type APITextDisplayComponent,
  ButtonStyle,
  bold,
  ComponentType,
  channelLink,
  heading,
  inlineCode,
  messageLink,
  parseEmoji,
  subtext,
  TimestampStyles,
  time,
} from 'discord.js';
import type { Place } from '../../referee/documents/game-fields.js';
import { formatScore, type Match, type Pair, type Round } from '../../rules/match.js';
import { type Move, movesOf, type Variant } from '../../rules/variants.js';
import { moveLabel, variantName } from '../../text/game-words.js';
import { themedName } from '../../text/theme.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';

export type Container = APIContainerComponent;
export type Button = APIButtonComponentWithCustomId;
export type Row = APIActionRowComponent<Button>;
/** Parts that do not apply are passed as `false` or nothing, and left out. */
type Optional<T> = T | false | null | undefined;
export type Line = Optional<string>;

type Terms = Pick<Match, 'variant' | 'points'>;

export const MEDALS = ['🥇', '🥈', '🥉'];
const UNKNOWN_MOVE = '❓';

/** Discord refuses an empty text, so one whose lines were all left out goes too. */
export function container(colour: number, ...parts: Optional<APIComponentInContainer>[]): Container {
  const components = withoutAbsent(parts).filter((part) => !('content' in part) || part.content !== '');
  return { type: ComponentType.Container, accent_color: colour, components };
}

export function text(...lines: Line[]): APITextDisplayComponent {
  return { type: ComponentType.TextDisplay, content: withoutAbsent(lines).join('\n') };
}

export function divider(): APISeparatorComponent {
  return { type: ComponentType.Separator };
}

export function section(line: string, accessory: Button): APISectionComponent {
  return { type: ComponentType.Section, components: [text(line)], accessory };
}

export function row(...buttons: Optional<Button>[]): Row {
  return { type: ComponentType.ActionRow, components: withoutAbsent(buttons) };
}

export function button(id: string, label: string, style: Button['style'] = ButtonStyle.Secondary): Button {
  return { type: ComponentType.Button, custom_id: id, label, style };
}

export function moveButtons(localizer: Localizer, gameId: string, version: number, variant: Variant): Row {
  return moveRow(localizer, variant, (move) => BUTTONS.move.id(gameId, version, move));
}

export function moveRow(localizer: Localizer, variant: Variant, idOf: (move: Move) => string): Row {
  return row(...movesOf(variant).map((move) => moveButton(localizer, idOf(move), move)));
}

function moveButton(localizer: Localizer, id: string, move: Move): Button {
  const name = localizer.emojiOf(move);
  const custom = parseEmoji(name);
  const emoji = custom?.id ? { ...custom, id: custom.id } : { name };
  return { emoji, ...button(id, plainLabel(localizer, move)) };
}

/** The score, between the moves of the last round. */
export function scoreHeading(
  { emojiOf }: Localizer,
  score: Pair<number>,
  lastRound: Round | null | undefined,
): string {
  const [first, second] = lastRound?.map(emojiOf) ?? [UNKNOWN_MOVE, UNKNOWN_MOVE];
  return heading(`${first} ${formatScore(score)} ${second}`);
}

/** The rank is inline code, since Discord would renumber a list whose ranks are shared or do not start at 1. */
export function rankLine(rank: number, name: string, score: number, earnsMedal: boolean): string {
  const medal = earnsMedal && MEDALS[rank - 1];
  return withoutAbsent([inlineCode(`#${rank}`), name, bold(`${score}`), medal]).join(' ');
}

export function signed(number: number): string {
  return number > 0 ? `+${number}` : `${number}`;
}

export function moveName({ t, emojiOf }: Localizer, move: Move): string {
  return `${emojiOf(move)} ${moveLabel(t, move)}`;
}

/** For where Discord shows neither markup nor custom emoji, as in a suggestion. */
export function plainMoveName(localizer: Localizer, move: Move): string {
  const emoji = localizer.emojiOf(move);
  return withoutAbsent([!parseEmoji(emoji)?.id && emoji, plainLabel(localizer, move)]).join(' ');
}

function plainLabel({ t, theme }: Localizer, move: Move): string {
  return themedName(theme, move) ?? moveLabel(t, move);
}

export function joinWithDots(...parts: Line[]): string {
  return withoutAbsent(parts).join(' · ');
}

/** The variant and the points to win, and then the terms that only some games have. */
export function termsLine({ t }: Localizer, { variant, points }: Terms, ...extras: Line[]): string {
  return subtext(joinWithDots(variantName(t, variant), t('board.target', { count: points }), ...extras));
}

/** Each reader's client words this in their own language, so it never stands inside a sentence of ours. */
export function countdown(deadline: number, label?: string): string {
  return joinWithDots(label, `⏱️ ${time(new Date(deadline), TimestampStyles.RelativeTime)}`);
}

export function linkTo({ guildId, channelId }: Place, messageId: string | null): string {
  const server = guildId ?? '@me';
  return messageId ? messageLink(channelId, messageId, server) : channelLink(channelId, server);
}

function withoutAbsent<T>(items: readonly Optional<T>[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}
