import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIContainerComponent,
  type APISeparatorComponent,
  type APITextDisplayComponent,
  ButtonStyle,
  ComponentType,
} from 'discord.js';
import { SECOND } from '../../base/time.js';
import { type Move, movesOf, type Variant } from '../../rules/variants.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';

type Button = APIButtonComponentWithCustomId;
type Row = APIActionRowComponent<Button>;
/** Parts that do not apply are passed as `false` or nothing, and left out. */
type Optional<T> = T | false | null | undefined;

export const COLOURS = {
  waiting: 0xf0b232,
  playing: 0x4f8cff,
  won: 0x2dc770,
  lost: 0xf0525a,
  quiet: 0x8a909c,
} as const;

export const EMOJI: Readonly<Record<Move, string>> = {
  rock: '🪨',
  paper: '📄',
  scissors: '✂️',
  lizard: '🦎',
  spock: '🖖',
};

export function card(colour: number, ...parts: Optional<APIComponentInContainer>[]): APIContainerComponent {
  return { type: ComponentType.Container, accent_color: colour, components: present(parts) };
}

export function text(...lines: Optional<string>[]): APITextDisplayComponent {
  return { type: ComponentType.TextDisplay, content: present(lines).join('\n') };
}

export function divider(): APISeparatorComponent {
  return { type: ComponentType.Separator };
}

export function row(...buttons: Optional<Button>[]): Row {
  return { type: ComponentType.ActionRow, components: present(buttons) };
}

export function button(id: string, label: string, style: Button['style'] = ButtonStyle.Secondary): Button {
  return { type: ComponentType.Button, custom_id: id, label, style };
}

export function moveButtons({ t }: Localizer, gameId: string, version: number, variant: Variant): Row {
  return row(
    ...movesOf(variant).map((move) => ({
      emoji: { name: EMOJI[move] },
      ...button(BUTTONS.move.id(gameId, version, move), t(`moves.${move}.label`)),
    })),
  );
}

export function moveName({ t }: Localizer, move: Move): string {
  return `${EMOJI[move]} ${t(`moves.${move}.label`)}`;
}

export function dotted(...parts: Optional<string>[]): string {
  return present(parts).join(' · ');
}

export function small(line: string): string {
  return `-# ${line}`;
}

/** The variant and the target, as every board opens with them. */
export function termsLine(
  { t }: Localizer,
  terms: { variant: Variant; points: number },
  extra?: Optional<string>,
): string {
  return small(dotted(t(`variants.${terms.variant}`), t('board.target', { count: terms.points }), extra));
}

export function mention(userId: string): string {
  return `<@${userId}>`;
}

/** Shown as a live countdown, in the reader's own language. */
export function countdown(time: number): string {
  return `<t:${Math.floor(time / SECOND)}:R>`;
}

function present<T>(items: readonly Optional<T>[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}
