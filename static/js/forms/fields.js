// Reading and setting a form's fields by name. A value is a list of strings, since boxes can share a name.

const FILLED_IN = `:is(input, select, textarea)[name]:not(
  [type=hidden], [type=password], [type=file], [readonly], [autocomplete=one-time-code])`;

export const controlsOf = (form, name) =>
  [...form.querySelectorAll(FILLED_IN)].filter((control) => name === undefined || control.name === name);

export const namesOf = (form) => [...new Set(controlsOf(form).map(({ name }) => name))];

const isBox = (control) => ["checkbox", "radio"].includes(control.type);

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const valueOf = (form, name) =>
  controlsOf(form, name).filter((control) => !isBox(control) || control.checked).map(({ value }) => value);

/** As the server sent it. */
export function defaultOf(form, name) {
  return controlsOf(form, name).flatMap((control) => {
    if (isBox(control)) return control.defaultChecked ? [control.value] : [];
    if (!control.options) return [control.defaultValue];
    return [(control.querySelector("option[selected]") ?? control.options[0])?.value ?? ""];
  });
}

export const isEdited = (form, name) => !same(valueOf(form, name), defaultOf(form, name));

export function setValue(form, name, value) {
  const controls = controlsOf(form, name);
  for (const control of controls) {
    if (isBox(control)) control.checked = value.includes(control.value);
    else control.value = value[0];
  }
  for (const type of ["input", "change"]) controls[0]?.dispatchEvent(new Event(type, { bubbles: true }));
}

/** A value as its user reads it. */
export function wordingOf(form, name, value) {
  const controls = controlsOf(form, name);
  const choices = controls[0].options ?? (isBox(controls[0]) && controls);
  if (!choices) return value[0];
  const chosen = [...choices].filter((choice) => value.includes(choice.value));
  return chosen.map((choice) => (choice.labels?.[0] ?? choice).textContent.trim()).join(", ");
}
