// Finds a page's controls as a user does: by their role and their label.

/** A selector. The name is the whole accessible name; without one, any element of that role. */
export const byRole = (role, name) =>
  `::-p-aria(${name === undefined ? "" : `[name=${JSON.stringify(name)}]`}[role="${role}"])`;

/** Waits until such a control shows. `within` is a page, or an element of it. */
export const find = (within, role, name) => within.waitForSelector(byRole(role, name));

/** Whether such a control shows now. */
export const shows = async (within, role, name) => Boolean(await within.$(byRole(role, name)));

export const press = async (within, name, role = "button") =>
  (await find(within, role, name)).click();

/** One property of a control, such as "value" or "disabled". */
export const read = async (within, role, name, property = "value") =>
  (await find(within, role, name)).evaluate((control, key) => control[key], property);

/** Types over a text field, and leaves it. */
export async function fillIn(within, label, text) {
  const input = await find(within, "textbox", label);
  await input.focus();
  await input.evaluate((input) => input.select());
  await (text === "" ? input.press("Backspace") : input.type(String(text)));
  await input.press("Tab");
}

/** Chooses the option that reads so. */
export async function choose(within, label, option) {
  const menu = await find(within, "combobox", label);
  const value = await menu.evaluate(
    ({ options }, text) => [...options].find((one) => one.text === text).value,
    option,
  );
  await menu.select(value);
}

/** What a screen reader adds to a field's label, such as why its text is refused. */
export const descriptionOf = async (within, label) =>
  (await find(within, "textbox", label)).evaluate(
    (input) => document.getElementById(input.getAttribute("aria-describedby")).textContent,
  );
