import { type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition, REST } from 'discord.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { asOperatorError } from '../gateway/retries.js';
import { type Application, fetchApplication } from './application.js';
import { areCurrent, fetchCommands } from './registration.js';

export interface Checkup {
  readonly application: Application;
  /** Throws an OperatorError if Discord cannot say. */
  commandsAreCurrent(definitions: readonly Definition[]): Promise<boolean>;
}

/** Looks at the application over REST alone, which changes nothing and spends none of the day's logins. */
export async function openCheckup(token: string, apiUrl: string | undefined): Promise<Checkup> {
  const rest = new REST({ ...(apiUrl && { api: apiUrl }), retries: 1, timeout: 5000 }).setToken(token);
  const application = await fetchApplication(rest).catch(explain);
  return {
    application,
    commandsAreCurrent: async (definitions) =>
      areCurrent(await fetchCommands(rest, application.id).catch(explain), definitions, application),
  };
}

function explain(error: unknown): never {
  throw (
    asOperatorError(error) ??
    new OperatorError(
      `Discord could not be asked (${messageOf(error)}): check the network, and DISCORD_API_URL if it is set.`,
    )
  );
}
