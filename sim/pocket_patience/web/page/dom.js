// The page's elements, its notices and its downloads. Text only ever goes in as text.

/** @template {HTMLElement} T @param {string} selector @param {new () => T} type */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {string} text */
export function make(tag, text = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

const notices = find("#notices", HTMLElement);

/** Show a notice until it is dismissed. It replaces the last of its kind, as "" does.
 * @param {"note" | "warning" | "update"} kind @param {string} text
 * @param {Record<string, () => void>} actions */
export function notify(kind, text, actions = { OK() {} }) {
  notices.querySelector(`.${kind}`)?.remove();
  const notice = make("div");
  notice.className = kind;
  notice.append(make("p", text));
  for (const [label, action] of Object.entries(actions)) {
    notice.appendChild(make("button", label)).onclick = () => {
      notice.remove();
      action();
    };
  }
  if (text) notices.append(notice);
  return notice;
}

/** @param {string} suffix @param {BlobPart} data */
export function download(suffix, data) {
  const link = make("a");
  link.download = `pocket-patience-${new Date().toLocaleDateString("sv")}${suffix}`; // 2026-12-29
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.click();
}
