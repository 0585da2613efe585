import { flatParent } from "./dom.js";
import {
  attrOf,
  closestCss,
  firstCss,
  hasAnyAttr,
  matchesCss,
  parentElementOf,
  referencedBy,
  tagOf,
} from "./native.js";

/**
 * @param {string} words
 * @returns {Set<string>}
 */
export function wordSet(words) {
  return new Set(words.trim().split(/\s+/));
}

const CONTROL_ROLES =
  wordSet(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio
  searchbox slider spinbutton switch tab textbox treeitem ColorWell Date DateTime InputTime DisclosureTriangle`);
const LANDMARK_ROLES = wordSet("banner complementary contentinfo form main navigation region search");
const ARIA_ROLES = wordSet(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure form
  generic graphics-document graphics-object graphics-symbol grid gridcell group heading image insertion link list listbox
  listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note
  option paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox sectionfooter
  sectionheader separator slider spinbutton status strong subscript suggestion superscript switch tab table tablist
  tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`);
const ROLE_SYNONYMS = new Map([
  ["img", "image"],
  ["presentation", "none"],
  ["directory", "list"],
]);

/** Where ARIA has no role for an element, the name is Chromium's. */
const ROLES_OF_TAGS = new Map(
  Object.entries({
    address: "group",
    article: "article",
    audio: "Audio",
    blockquote: "blockquote",
    br: "LineBreak",
    button: "button",
    canvas: "Canvas",
    caption: "caption",
    code: "code",
    dd: "definition",
    del: "deletion",
    details: "group",
    dfn: "term",
    dialog: "dialog",
    dl: "DescriptionList",
    dt: "term",
    em: "emphasis",
    fieldset: "group",
    figcaption: "Figcaption",
    figure: "figure",
    form: "form",
    frame: "Iframe",
    h1: "heading",
    h2: "heading",
    h3: "heading",
    h4: "heading",
    h5: "heading",
    h6: "heading",
    hgroup: "group",
    hr: "separator",
    iframe: "Iframe",
    ins: "insertion",
    label: "LabelText",
    legend: "Legend",
    main: "main",
    mark: "mark",
    math: "math",
    menu: "list",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    optgroup: "group",
    option: "option",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    s: "deletion",
    search: "search",
    strong: "strong",
    sub: "subscript",
    sup: "superscript",
    table: "table",
    textarea: "textbox",
    time: "time",
    ul: "list",
    video: "Video",
  }),
);

const ROLES_OF_INPUTS = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
    color: "ColorWell",
    date: "Date",
    "datetime-local": "DateTime",
    file: "button",
    hidden: "none",
    image: "button",
    month: "DateTime",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button",
    time: "InputTime",
    week: "DateTime",
  }),
);

/** @type {Map<string, (el: Element) => string>} */
const ROLES_BY_CONTEXT = new Map(
  Object.entries({
    a: anchorRole,
    area: anchorRole,
    aside: (el) => (isInside(el, "article,aside,nav,section") && !hasAuthorName(el) ? "generic" : "complementary"),
    footer: (el) => (isInside(el, SECTIONING) ? "sectionfooter" : "contentinfo"),
    header: (el) => (isInside(el, SECTIONING) ? "sectionheader" : "banner"),
    img: (el) => (attrOf(el, "alt") === "" && !hasAuthorName(el) && !ignoresRoleNone(el) ? "none" : "image"),
    input: inputRole,
    li: (el) => (explicitRole(parentElementOf(el) ?? el) === "none" ? "none" : "listitem"),
    section: (el) => (hasAuthorName(el) ? "region" : "generic"),
    select: (el) => (attrOf(el, "multiple") !== null || Number(attrOf(el, "size")) > 1 ? "listbox" : "combobox"),
    summary: (el) => (matchesCss(el, "details > summary:first-of-type") ? "DisclosureTriangle" : "generic"),
    svg: (el) => (firstCss(el, "text,a,foreignObject,[role],[aria-label]") ? "generic" : "image"),
    tbody: (el) => tablePartRole(el, "rowgroup"),
    td: (el) => tablePartRole(el, "cell"),
    tfoot: (el) => tablePartRole(el, "rowgroup"),
    th: (el) => tablePartRole(el, headerCellRole(el)),
    thead: (el) => tablePartRole(el, "rowgroup"),
    tr: (el) => tablePartRole(el, "row"),
  }),
);

const SECTIONING = `article,aside,main,nav,section,
  [role=article],[role=complementary],[role=main],[role=navigation],[role=region]`;

/** Elements that can take the focus, if they are rendered and enabled. */
export const FOCUSABLE_CSS = `a[href],area[href],button,input,select,textarea,iframe,details > summary,[tabindex],
  audio[controls],video[controls],[contenteditable]:not([contenteditable=false i])`;

/**
 * @param {Element} el
 * @returns {string} its role as a snapshot prints it (`image`, `LabelText`); `generic` or `none` if it has no other
 */
export function roleOf(el) {
  const tag = tagOf(el);
  // A frame stays a frame whatever it claims, since its own tree is spliced in there.
  if (hasAnyAttr(el) && ROLES_OF_TAGS.get(tag) !== "Iframe") {
    const role = explicitRole(el);
    if (role && (role !== "none" || !ignoresRoleNone(el))) return role;
    if (/^(|true|plaintext-only)$/i.test(attrOf(el, "contenteditable") ?? "false") && !ROLES_BY_CONTEXT.has(tag)) {
      return ROLES_OF_TAGS.get(tag) === "heading" ? "heading" : "textbox";
    }
  }
  return ROLES_OF_TAGS.get(tag) ?? ROLES_BY_CONTEXT.get(tag)?.(el) ?? "generic";
}

/**
 * @param {string} role an ARIA or snapshot name, in any case
 * @returns {string} the lower-case form of what roleOf gives for it
 */
export function canonicalRole(role) {
  const lower = role.toLowerCase();
  return ROLE_SYNONYMS.get(lower) ?? lower;
}

/**
 * @param {string} role from canonicalRole
 * @returns {string} a selector for every element that may have it
 */
export function cssForRole(role) {
  if (role === "generic") return "*";
  const tags = [...ROLES_OF_TAGS].filter(([, own]) => own.toLowerCase() === role).map(([tag]) => tag);
  return ["[role]", "[contenteditable]", ...tags, ...ROLES_BY_CONTEXT.keys()].join(",");
}

/**
 * @param {string} role
 * @returns {boolean} whether a person operates it
 */
export function isControlRole(role) {
  return CONTROL_ROLES.has(role);
}

/**
 * @param {string} role
 * @returns {boolean}
 */
export function isLandmarkRole(role) {
  return LANDMARK_ROLES.has(role);
}

/**
 * The `type` property gives "text" for the types that an engine lacks, so engines would disagree.
 * @param {Element} el
 * @returns {string} an input's type, or "" for any other element
 */
export function inputTypeOf(el) {
  return tagOf(el) === "input" ? attrOf(el, "type")?.toLowerCase() || "text" : "";
}

/** @param {Element} el */
function explicitRole(el) {
  for (const token of attrOf(el, "role")?.split(/\s+/) ?? []) {
    const role = canonicalRole(token);
    if (ARIA_ROLES.has(role) && (role !== "region" || hasAuthorName(el))) return role;
  }
  return "";
}

/** @param {Element} el */
function ignoresRoleNone(el) {
  return matchesCss(
    el,
    `:is(${FOCUSABLE_CSS}):not(:disabled),[aria-label],[aria-labelledby],[aria-describedby],[aria-live]`,
  );
}

/** @param {Element} el */
function hasAuthorName(el) {
  return Boolean(
    attrOf(el, "aria-label")?.trim() || attrOf(el, "title")?.trim() || referencedBy(el, "aria-labelledby").length,
  );
}

/**
 * @param {Element} el
 * @param {string} selector
 */
function isInside(el, selector) {
  for (let at = flatParent(el); at; at = flatParent(at)) if (matchesCss(at, selector)) return true;
  return false;
}

/** @param {Element} el */
function anchorRole(el) {
  return (attrOf(el, "href") ?? attrOf(el, "xlink:href")) === null ? "generic" : "link";
}

/** @param {Element} el */
function inputRole(el) {
  const type = inputTypeOf(el);
  const role = ROLES_OF_INPUTS.get(type) ?? "textbox";
  const suggests =
    (role === "textbox" || role === "searchbox") && type !== "password" && referencedBy(el, "list").length;
  return suggests ? "combobox" : role;
}

/**
 * @param {Element} el
 * @param {string} role its role in a plain table
 */
function tablePartRole(el, role) {
  const table = closestCss(el, "table");
  const tableRole = table && attrOf(table, "role") ? roleOf(table) : "table";
  if (tableRole === "grid" || tableRole === "treegrid") return role === "cell" ? "gridcell" : role;
  return tableRole === "table" ? role : "none";
}

/** @param {Element} el */
function headerCellRole(el) {
  const scope = attrOf(el, "scope")?.toLowerCase() ?? "";
  if (scope.startsWith("row")) return "rowheader";
  if (scope.startsWith("col") || matchesCss(el, "thead > tr > th")) return "columnheader";
  const beside = [el.previousElementSibling, el.nextElementSibling, parentElementOf(el)?.lastElementChild];
  return beside.some((cell) => cell && matchesCss(cell, "td:not(:empty)")) ? "rowheader" : "columnheader";
}
