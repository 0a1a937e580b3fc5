// Reading the JSON Schemas that the API gives for sheets, options and actions.

/** @import { Schema } from "../types.js" */

/**
 * The one plain schema that a control is made from: references followed, and one alternative chosen.
 * Text wins, since it is the easiest to type, unless the value in hand is an object.
 * @param {Schema} schema
 * @param {Record<string, Schema>} defs
 * @param {unknown} [value]
 * @returns {Schema & {orInteger?: boolean}}
 */
export function resolved(schema, defs, value) {
  const { $ref, anyOf, ...own } = schema;
  if ($ref) return { ...defs[$ref.slice($ref.lastIndexOf("/") + 1)], ...own };
  if (!anyOf) return schema;
  const kinds = anyOf.map((kind) => resolved(kind, defs));
  const wanted = value && typeof value === "object" ? "object" : "string";
  const chosen = kinds.find((kind) => kind.type === wanted) ?? kinds[0];
  return { ...chosen, ...own, orInteger: kinds.some((kind) => kind.type === "integer") };
}

/**
 * An object's schema with only some of its properties.
 * @param {Schema} schema
 * @param {(name: string) => boolean} keep
 * @returns {Schema}
 */
export const only = (schema, keep) => ({
  ...schema,
  properties: Object.fromEntries(Object.entries(schema.properties ?? {}).filter(([name]) => keep(name))),
});
