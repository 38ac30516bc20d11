import { Ajv2020, type ErrorObject } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { z } from 'zod';

const parameters = z
  .array(
    z.object({
      name: z.string(),
      in: z.string(),
      required: z.boolean().optional(),
      schema: z.looseObject({}),
    }),
  )
  .default([]);
const operation = z
  .object({ parameters, requestBody: z.object({ content: z.record(z.string(), z.unknown()) }).optional() })
  .optional();
const description = z.object({
  paths: z.record(
    z.string(),
    z.object({
      parameters,
      get: operation,
      post: operation,
      put: operation,
      patch: operation,
      delete: operation,
    }),
  ),
});

export interface RecordedRequest {
  method: string;
  path: string;
  query: Record<string, string>;
  body?: unknown;
}

/** Returns a function that lists what is wrong with a request, according to an OpenAPI description. */
export function createChecker(openApi: object) {
  const ajv = new Ajv2020({ strict: false, inlineRefs: false, formats: { snowflake: true, nonce: true } });
  addFormats(ajv);
  ajv.addSchema(openApi, 'api');

  // `/messages/@original` must be tried before `/messages/{message_id}`.
  const routes = Object.entries(description.parse(openApi).paths)
    .map(([template, item]) => ({
      template,
      item,
      pattern: new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
    }))
    .sort((a, b) => a.template.split('{').length - b.template.split('{').length);

  function validate(what: string, value: unknown, ...location: (string | number)[]) {
    const pointer = location.map((part) => encodeURIComponent(String(part).replaceAll('/', '~1'))).join('/');
    const schema = ajv.getSchema(`api#/paths/${pointer}/schema`);
    if (!schema) throw new Error(`The description has no schema at ${location.join(' ')}.`);
    return schema(value) ? [] : [`${what}${deepest(schema.errors ?? [])}`];
  }

  return ({ method, path, query, body }: RecordedRequest): string[] => {
    const verb = method.toLowerCase();
    const route = routes.find(({ pattern }) => pattern.test(path));
    const found = route?.item[verb];
    if (!found) return ['no such route'];
    const { template, item, pattern } = route;
    const given = { path: pattern.exec(path).groups ?? {}, query };
    const declared = [
      ...item.parameters.map((one, index) => ({ ...one, at: [template, 'parameters', index] })),
      ...found.parameters.map((one, index) => ({ ...one, at: [template, verb, 'parameters', index] })),
    ];

    const faults = Object.keys(query)
      .filter((name) => !declared.some((one) => one.in === 'query' && one.name === name))
      .map((name) => `no such query parameter as ${name}`);
    for (const { name, in: place, required, schema, at } of declared) {
      const text = given[place]?.[name];
      if (text !== undefined) faults.push(...validate(name, typed(text, schema.type), ...at));
      else if (required) faults.push(`${name} is missing`);
    }
    if (!found.requestBody) return body === undefined ? faults : [...faults, 'this route takes no body'];
    return [
      ...faults,
      ...validate(
        'body',
        withNumericPermissions(body),
        template,
        verb,
        'requestBody',
        'content',
        'application/json',
      ),
    ];
  };
}

/**
 * The one place where Discord's two accounts of itself disagree: its documentation and discord.js's types make
 * `default_member_permissions` a string of digits, and its description an integer. The range is still checked.
 */
function withNumericPermissions(body) {
  if (Array.isArray(body)) return body.map(withNumericPermissions);
  const bits = body?.default_member_permissions;
  return /^\d+$/.test(bits) ? { ...body, default_member_permissions: Number(bits) } : body;
}

/** A parameter travels as text, whatever its type. */
function typed(text: string, type: unknown) {
  return (type === 'boolean' || type === 'integer') && /^(true|false|-?\d+)$/.test(text)
    ? JSON.parse(text)
    : text;
}

/** Every branch of a union complains; the one that got furthest is the one that was meant. */
function deepest(errors: ErrorObject[]) {
  const depth = ({ instancePath }: ErrorObject) => instancePath.split('/').length;
  const most = Math.max(...errors.map(depth));
  const furthest = errors.filter((error) => depth(error) === most);
  return [...new Set(furthest.map(({ instancePath, message }) => `${instancePath} ${message}`))].join(';');
}
