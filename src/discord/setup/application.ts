import { ApplicationIntegrationType, type REST, Routes } from 'discord.js';
import { z } from 'zod';

export interface Application {
  readonly id: string;
  readonly name: string;
  /** The install contexts that are ticked in the Developer Portal. */
  readonly installs: readonly ApplicationIntegrationType[];
  /** When this is set, Discord sends every interaction there, and none over the gateway. */
  readonly interactionsEndpoint: string | undefined;
}

const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  integration_types_config: z.record(z.string(), z.unknown()).default({ [GuildInstall]: {} }),
  interactions_endpoint_url: z.string().nullish(),
});

export async function fetchApplication(rest: REST): Promise<Application> {
  const application = applicationSchema.parse(await rest.get(Routes.currentApplication()));
  return {
    id: application.id,
    name: application.name,
    installs: [GuildInstall, UserInstall].filter((type) => type in application.integration_types_config),
    interactionsEndpoint: application.interactions_endpoint_url || undefined,
  };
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
