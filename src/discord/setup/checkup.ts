import { type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition, REST } from 'discord.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { MINUTE, SECOND } from '../../base/time.js';
import { LimitError, trackLimits } from '../gateway/limits.js';
import { asOperatorError } from '../gateway/retries.js';
import { type Application, fetchApplication } from './application.js';
import { compareCommands, othersNotice } from './registration.js';

export interface Checkup {
  readonly application: Application;
  /** Says what it found, or throws an OperatorError with the remedy. */
  checkCommands(definitions: readonly Definition[]): Promise<string>;
}

/** Looks at the application over REST alone, which changes nothing and spends none of the day's logins. */
export async function openCheckup(token: string, apiUrl: string | undefined): Promise<Checkup> {
  const { restOptions } = trackLimits({ warn() {} });
  const rest = new REST({
    ...(apiUrl && { api: apiUrl }),
    ...restOptions,
    retries: 1,
    timeout: 5 * SECOND,
  }).setToken(token);
  const application = await fetchApplication(rest).catch(explain);
  return {
    application,
    async checkCommands(definitions) {
      const { outdated, others } = await compareCommands(rest, application, definitions).catch(explain);
      if (outdated.length > 0) {
        throw new OperatorError('They are missing or out of date: start the bot, which registers them.');
      }
      return `Registered and up to date. ${othersNotice(others) ?? ''}`.trimEnd();
    },
  };
}

function explain(error: unknown): never {
  if (error instanceof LimitError) {
    const wait = error.waitMs > MINUTE ? `${Math.ceil(error.waitMs / SECOND)} s` : 'a while';
    throw new OperatorError(
      `${error.reason} Nothing in the settings is at fault: wait ${wait}, or use another host.`,
    );
  }
  throw (
    asOperatorError(error) ??
    new OperatorError(
      `Discord could not be asked (${messageOf(error)}): check the network, and DISCORD_API_URL if it is set.`,
    )
  );
}
