// Messages into text, as core/screen/message.py writes them, in the language of the page.

/** @typedef {Record<string, string | number>} Arguments */

const tag = document.documentElement.lang;
/** @type {Record<string, string | Record<string, string>>} */
const translations = JSON.parse(document.getElementById("words")?.textContent ?? "{}");
const numbers = new Intl.NumberFormat(tag);
const plurals = new Intl.PluralRules(tag);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} form @param {Arguments} args */
function filled(form, args) {
  return form.replace(/\{(\w+)\}/g, (_, name) => {
    const value = args[name.toLowerCase()];
    const text = typeof value === "number" ? numbers.format(value) : value;
    return name === name.toLowerCase() ? text : capital(text);
  });
}

/** @param {string} id a whole sentence or label @param {Arguments} [args] */
export function say(id, args = {}) {
  return sayAs("", id, args);
}

/** @param {string} context @param {string} id @param {Arguments} [args] */
export function sayAs(context, id, args = {}) {
  const form = translations[context ? `${context}|${id}` : id];
  return filled(typeof form === "string" ? form : id, args);
}

/** @param {string} one @param {string} many @param {number} count @param {Arguments} [args] */
export function sayCount(one, many, count, args = {}) {
  const forms = translations[`${one}|${many}`];
  const form = typeof forms === "object" ? forms[plurals.select(count)] : "";
  return filled(form || (count === 1 ? one : many), { ...args, count });
}

/** @param {string[]} parts @param {"and" | "or"} [joint] */
export function listed(parts, joint = "and") {
  const type = joint === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat(tag, { type }).format(parts.filter(Boolean));
}
