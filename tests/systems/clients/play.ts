// Plays each fight on standard input through the generated types. It has no cast, and must pass `tsc --strict`.

import { readFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { components, paths } from "./fracas.js";

type Schemas = components["schemas"];
const TURNS = 30;

const api = createClient<paths>({
  baseUrl: process.env.FRACAS_URL,
  headers: { Authorization: `Bearer ${process.env.FRACAS_TOKEN}` },
});

function ok<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (!data) throw new Error(error?.detail);
  return data;
}

/** With no `default`, this compiles only if `system` narrows, and has each system and no other. */
function tracks(state: Schemas["State"]): (number | undefined)[] {
  switch (state.system) {
    case "palladium":
      return Object.values(state.combatants).map((each) => each.sdc);
    case "fudge":
      return Object.values(state.combatants).map((each) => each.stamina);
    case "duel":
      return Object.values(state.combatants).map((each) => each.hp);
    case "pillows":
      return Object.values(state.combatants).map((each) => each.wind);
    case "snowballs":
      return Object.values(state.combatants).map((each) => each.warmth);
  }
}

export const mistakes: Schemas["Action"][] = [
  // @ts-expect-error: a strike needs a target
  { type: "strike", actor: "kara" },
  // @ts-expect-error: no such field
  { type: "start", notes: "" },
  // @ts-expect-error: no such action
  { type: "begin" },
];
// @ts-expect-error: another system's sheet
export const mixed: Schemas["NewEncounter"] = { system: "duel", combatants: [{ name: "Kara", wind: 2 }] };

const encounters: Schemas["NewEncounter"][] = JSON.parse(readFileSync(0, "utf8"));
for (const body of encounters) {
  const { id } = ok(await api.POST("/v1/encounters", { body }));
  const params = { path: { id } };
  const act = async (body: Schemas["Action"]) => ok(await api.POST("/v1/encounters/{id}/actions", { params, body }));

  const { state } = await act({ type: "start" });
  if (!tracks(state).every(Number.isInteger)) throw new Error(`A track of ${state.system} is missing.`);
  for (let turn = 0; turn < TURNS; turn++) {
    const [choice] = ok(await api.GET("/v1/encounters/{id}/choices", { params })).choices;
    if (choice) await act(choice);
  }
  ok(await api.POST("/v1/encounters/{id}/undo", { params }));
  console.log((await act({ type: "close" })).id);
}
