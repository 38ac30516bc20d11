import { actOnMessage, answerInteraction, followUp } from './answers.js';
import { changeMemberRole, postInChannel } from './bot-routes.js';
import { applicationJson } from './payloads.js';
import { createCommand, listCommands, overwriteCommands } from './registry.js';
import type { ApiRequest, RouteKind, State } from './state.js';

/** Is given the groups of its pattern. Returns the answer's body, or nothing for a 204. */
type Handler = (state: State, request: ApiRequest, ...params: string[]) => object | undefined;

export interface Route {
  readonly kind: RouteKind;
  /** Matches `METHOD /path`. */
  readonly pattern: RegExp;
  readonly handle: Handler;
}

/** The routes that the bot uses. A call to any other, or with another application's id, is a violation. */
export function createRoutes(applicationId: string, gatewayUrl: string): Route[] {
  const id = '(\\d+)';
  const token = '([^/]+)';
  const commands = `/applications/${applicationId}/commands`;
  const webhook = `/webhooks/${applicationId}/${token}`;
  const message = `${webhook}/messages/(@original|\\d+)`;
  const gatewayJson: Handler = ({ application }) => ({
    url: gatewayUrl,
    shards: application.shards,
    session_start_limit: { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 },
  });
  return [
    route('callback', `POST /interactions/${id}/${token}/callback`, answerInteraction),
    route('follow-up', `POST ${webhook}`, followUp),
    route('edit', `PATCH ${message}`, actOnMessage),
    route('read', `GET ${message}`, actOnMessage),
    route('delete', `DELETE ${message}`, actOnMessage),
    route('gateway', 'GET /gateway/bot', gatewayJson),
    route('application', 'GET /applications/@me', applicationJson),
    route('commands', `GET ${commands}`, listCommands),
    route('register', `PUT ${commands}`, overwriteCommands),
    route('register', `POST ${commands}`, createCommand),
    route('channel', `POST /channels/${id}/messages`, postInChannel),
    route('role', `(?:PUT|DELETE) /guilds/${id}/members/${id}/roles/${id}`, changeMemberRole),
  ];
}

function route(kind: RouteKind, pattern: string, handle: Handler): Route {
  return { kind, pattern: new RegExp(`^${pattern}$`), handle };
}
