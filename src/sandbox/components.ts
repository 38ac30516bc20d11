import { z } from 'zod';
import { ButtonStyle, ComponentType } from './constants.js';

// biome-ignore lint/complexity/useRegexLiterals: the `v` flag is newer than the compiler's target.
const EMOJI = new RegExp('^\\p{RGI_Emoji}$', 'v');

/** Matches are remembered, because the pattern is too slow to try on every button of a benchmark. */
const knownEmoji = new Set<string>();

function isEmoji(name: string): boolean {
  if (knownEmoji.has(name) || EMOJI.test(name) || EMOJI.test(`${name}\uFE0F`)) knownEmoji.add(name);
  return knownEmoji.has(name);
}

const emoji = z
  .object({ id: z.string().nullish(), name: z.string() })
  .refine(({ id, name }) => Boolean(id) || isEmoji(name), 'Invalid emoji');

const button = z
  .object({
    type: z.literal(ComponentType.button),
    style: z.literal(Object.values(ButtonStyle)),
    label: z.string().max(80).nullish(),
    emoji: emoji.nullish(),
    custom_id: z.string().min(1).max(100),
    disabled: z.boolean().nullish(),
  })
  .refine(({ label, emoji }) => Boolean(label || emoji), 'A button needs a label or an emoji');

const row = z.object({ type: z.literal(ComponentType.row), components: z.array(button).min(1).max(5) });

const text = z.object({
  type: z.literal(ComponentType.text),
  content: z.string().max(4000).regex(/\S/, 'Text cannot be blank'),
});

const picture = z.object({
  media: z.object({
    url: z
      .string()
      .max(2048)
      .regex(/^(https?|attachment):\/\/./),
  }),
  description: z.string().min(1).max(1024).nullish(),
});

const gallery = z.object({ type: z.literal(ComponentType.gallery), items: z.array(picture).min(1).max(10) });

const section = z.object({
  type: z.literal(ComponentType.section),
  components: z.array(text).min(1).max(3),
  accessory: button,
});

const separator = z.object({ type: z.literal(ComponentType.separator) });

const blocks = [row, text, section, gallery, separator] as const;

const container = z.object({
  type: z.literal(ComponentType.container),
  accent_color: z.int().min(0).max(0xffffff).nullish(),
  components: z.array(z.discriminatedUnion('type', blocks)).min(1),
});

/** What may stand at the top of a message. Link buttons, select menus, thumbnails and files are not simulated. */
export const topLevelComponent = z.discriminatedUnion('type', [...blocks, container]);

export type Button = z.infer<typeof button>;
export type Picture = z.infer<typeof picture>;
export type Component = z.infer<typeof topLevelComponent> | Button;

/** Every component of a tree, in reading order. */
export function flatten(components: readonly Component[], into: Component[] = []): Component[] {
  for (const component of components) {
    into.push(component);
    if ('components' in component) flatten(component.components, into);
    if ('accessory' in component) into.push(component.accessory);
  }
  return into;
}

export function picturesOf(component: Component): readonly Picture[] {
  return component.type === ComponentType.gallery ? component.items : [];
}
