import DOMPurify from "dompurify";

// A list of what is allowed: nothing in it can run, load, submit or restyle.
const ALLOWED_TAGS = `a abbr b blockquote br caption code dd del details div dl dt em fieldset
  figcaption figure h1 h2 h3 h4 h5 h6 hr i img input ins kbd label legend li mark meter ol p pre q s
  samp section small span strong sub summary sup table tbody td tfoot th thead tr u ul`.split(
  /\s+/,
);
const REFERENCES = ["id", "name", "for", "aria-labelledby", "aria-describedby", "aria-controls"];
const ALLOWED_ATTR = `alt aria-hidden aria-label checked class colspan height href lang max min open
  role rowspan scope src start tabindex title type value width`
  .split(/\s+/)
  .concat(REFERENCES);

let outputs = 0;

/** HTML from Python, made safe to show. Radios, labels and details still work: traces use them. */
export function sanitise(html: string): DocumentFragment {
  // The fragment belongs to a document that loads nothing until it joins the page.
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!fragment) return new DocumentFragment();
  for (const image of fragment.querySelectorAll('img:not([src^="data:image/"])')) {
    image.replaceWith(image.getAttribute("alt") ?? "");
  }
  for (const input of fragment.querySelectorAll('input:not([type="radio"])')) input.remove();
  for (const block of fragment.querySelectorAll("pre")) block.tabIndex = 0;
  for (const link of fragment.querySelectorAll("a")) {
    link.target = "_blank";
    link.rel = "noopener noreferrer";
  }
  // Names of its own, so that a label reaches neither the page's controls nor another output's.
  const prefix = `output-${++outputs}-`;
  for (const name of REFERENCES) {
    for (const node of fragment.querySelectorAll(`[${name}]`)) {
      node.setAttribute(name, (node.getAttribute(name) ?? "").replace(/\S+/g, `${prefix}$&`));
    }
  }
  return fragment;
}
