import { ApplicationIntegrationType, type REST, Routes } from 'discord.js';
import { z } from 'zod';

const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Its keys are the install contexts that are ticked in the Developer Portal. */
  integration_types_config: z
    .record(z.string(), z.unknown())
    .default({ [ApplicationIntegrationType.GuildInstall]: {} }),
  /** When this is set, Discord sends every interaction there, and none over the gateway. */
  interactions_endpoint_url: z.string().nullish(),
});

export type Application = z.infer<typeof applicationSchema>;

export async function fetchApplication(rest: REST): Promise<Application> {
  return applicationSchema.parse(await rest.get(Routes.currentApplication()));
}

/** Adds the bot and its commands to a server. Answering an interaction needs no permission. */
export function inviteUrl(applicationId: string, permissions = 0n): string {
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: 'bot applications.commands',
    permissions: String(permissions),
  });
  return `https://discord.com/oauth2/authorize?${query}`;
}
