import { asList, asRecord, asText, isRecord } from '../../digest/json.js';
import type { Endpoint } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import { addBudget } from '../model/parameters.js';
import { type Api, type Body, type Item, mergeBodies } from '../protocols/api.js';
import { chooseApi } from '../protocols/index.js';
import { type Client, openClient } from './client.js';

function translateFormat(api: Api, { type, json_schema }: Body): Body {
  if (type !== 'json_schema' && type !== 'json_object') return {};
  const { name, schema, strict } = asRecord(json_schema);
  return api.format(asText(name), isRecord(schema) ? (schema as JsonObject) : undefined, strict === true);
}

function translateBody(api: Api, { model, messages, response_format, ...parameters }: Body): Body {
  const own = addBudget(api, api.translate(parameters));
  const format = api.hasFormat(own) ? {} : translateFormat(api, asRecord(response_format));
  return { ...api.frame(asText(model), asList(messages) as Item[]), ...mergeBodies(own, format) };
}

/**
 * A client that takes a chat completion's body of plain turns whatever the endpoint's API, as a judge writes one.
 * `model` and `parameters` fill what a body lacks. The exchange holds what was really sent and received.
 */
export function openChat(endpoint: Endpoint, where: string): Client {
  const api = chooseApi(endpoint);
  const client = openClient(endpoint, where, api);
  return {
    send(body, asking, id) {
      const whole = { model: endpoint.model, ...endpoint.parameters, ...body };
      return client.send(api.name === 'chat' ? whole : translateBody(api, whole), asking, id);
    },
    close: client.close,
  };
}
