// What the rig stands on: the floor, or a table.
import { bindChoice, bindNumber } from "../../common/form.js";
import { byId } from "../../common/make.js";
import { onTableOf } from "../model/things.js";

/** Metres. */
const DESK_HEIGHT = 0.72;

/** @param {import("../studio.js").Studio} studio */
export function mountStanding({ store }) {
  /** @type {(height: number, gesture?: unknown) => void} */
  const raise = (height, gesture) => store.update(onTableOf(store.project, height), gesture);
  /** @param {boolean} isOnTable */
  const stand = (isOnTable) => raise(isOnTable ? DESK_HEIGHT : 0);
  bindChoice(store, "stands-on", {
    get: () => (store.project.tableHeight > 0 ? "table" : "floor"),
    set: (surface) => stand(surface === "table"),
  });
  bindNumber(
    store,
    "table-height",
    { get: () => store.project.tableHeight, set: raise },
    { unit: "m", min: 0, max: 10 },
  );
  byId("onto-table").addEventListener("click", () => stand(true));
  store.subscribe(() => {
    const isOnTable = store.project.tableHeight > 0;
    byId("table").hidden = !isOnTable;
    byId("onto-table").hidden = isOnTable;
  });
}
