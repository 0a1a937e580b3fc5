// A page on another origin that follows a fight and plays one seat in it.

/** @import {Action, Encounter, LogRecord} from "/fracas.js" */

const $ = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const form = /** @type {HTMLFormElement} */ ($("form"));
/** The seq that the buttons are for. */
let offered = 0;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  sit(String(fields.get("url")), String(fields.get("token"))).catch(complain);
});

/** @param {string} url @param {string} token @returns {Promise<void>} */
async function sit(url, token) {
  /** @type {typeof import("/fracas.js")} */
  const { Fracas } = await import(`${url.replace(/\/+$/, "")}/fracas.js`);
  const fracas = new Fracas({ token });
  const me = await fracas.get("/me", { retries: 0 });
  if (!me.encounter) throw new Error("That token is not a seat's.");
  const fight = fracas.encounter(me.encounter);
  form.hidden = true;
  $("#problem").textContent = "";

  const onStatus = (/** @type {string} */ status) => $("#status").replaceChildren(`Stream: ${status}`);
  try {
    for await (const record of fight.follow({ onStatus })) {
      tell(record);
      if (record.seq > offered) await offer(fight).catch(complain);
    }
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "diverged") throw error;
    $("#log").replaceChildren(); // Redis failed over, and lost a record: start again.
    offered = 0;
    return sit(url, token);
  }
  $("#choices").replaceChildren();
}

/** @param {LogRecord} record */
function tell(record) {
  const item = Object.assign(document.createElement("li"), { id: `record-${record.seq}`, value: record.seq });
  item.textContent = record.text ?? ""; // Never innerHTML: narration quotes what players typed.
  item.hidden = !record.text;
  item.classList.toggle("undone", record.undone === true);
  $("#log").append(item);
  for (const seq of record.undid ?? []) $(`#record-${seq}`).classList.add("undone");
  for (const seq of record.restored ?? []) $(`#record-${seq}`).classList.remove("undone");
}

/** @param {Encounter} fight */
async function offer(fight) {
  const { seq, choices } = await fight.choices();
  offered = seq;
  // With `expected_seq`, a double click or a button that has grown stale does nothing.
  $("#choices").replaceChildren(...choices.map((choice) => button(fight, { ...choice, expected_seq: seq })));
}

/** @param {Encounter} fight @param {Action} action */
function button(fight, action) {
  const words = [action.actor && `${action.actor}:`, action.type, action.target, action.weapon && `(${action.weapon})`];
  const made = document.createElement("button");
  made.textContent = words.filter(Boolean).join(" ").replaceAll("_", " ");
  made.addEventListener("click", () => {
    $("#problem").textContent = "";
    fight.act(action).catch((error) => error.code === "stale_seq" || complain(error));
  });
  return made;
}

/** @param {Error & {code?: string}} error */
function complain(error) {
  const hint = error.code === "unreachable" ? ` Is ${location.origin} in its FRACAS_CORS_ORIGINS?` : "";
  $("#problem").textContent = error.message + hint;
}
