// Small pieces of the page. Strings become text nodes, so no label is ever read as markup.

const byId = id => document.getElementById(id);

// An attribute whose value is a function is the listener for that event.
function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function")
            made.addEventListener(name, value);
        else
            made.setAttribute(name, value);
    }
    made.append(...children);
    return made;
}

const cell = (...children) => element("td", {}, ...children);
const wideCell = (...children) => element("td", {class: "wide-only"}, ...children);
const codeText = code => element("code", {}, code);

function tiles(code) {
    const symbols = Array.from(code, symbol => element("span", {}, symbol));
    return element("span", {class: "tiles"}, ...symbols);
}

function proofBadge(proven) {
    return proven ? element("span", {class: "badge proven"}, "proven")
                  : element("span", {class: "badge"}, "not proven");
}
