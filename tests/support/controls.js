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

/** Presses a button where it is, without a pointer and without scrolling to it. */
export const trigger = async (within, name) =>
  (await find(within, "button", name)).evaluate((button) => button.click());

/** Presses keys on a slider, such as "Home" or "ArrowRight". */
export async function slide(within, label, ...keys) {
  const slider = await find(within, "slider", label);
  for (const key of keys) await slider.press(key);
}

/** Presses a button that opens the file chooser, and chooses those files. */
export async function upload(page, name, ...files) {
  const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, name)]);
  await chooser.accept(files);
}

/** Runs in the page: the text of a status or an alert that matches, or if `isGone` that none does. */
function announcement(source, isGone) {
  const texts = [...document.querySelectorAll("[role=status], [role=alert]")].map(
    ({ textContent }) => textContent,
  );
  const found = texts.find((text) => new RegExp(source).test(text));
  return isGone ? found === undefined : found;
}

/** Waits until a status or an alert says so, and gives its text. */
export const tells = async (page, pattern) =>
  (await page.waitForFunction(announcement, {}, pattern.source, false)).jsonValue();

export const stopsTelling = (page, pattern) =>
  page.waitForFunction(announcement, {}, pattern.source, true);

/** Waits until a button is enabled, or with `false` until it is not. */
export async function becomesEnabled(page, name, isEnabled = true) {
  const button = await find(page, "button", name);
  await page.waitForFunction(({ disabled }, wanted) => disabled !== wanted, {}, button, isEnabled);
}
