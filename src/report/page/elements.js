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
const roomyCell = (...children) => element("td", {class: "roomy-only"}, ...children);
const rowHeader = (...children) => element("th", {scope: "row"}, ...children);
const joined = (parts, between) => parts.flatMap((part, i) => i ? [between, part] : [part]);

function proofBadge(proven) {
    return proven ? element("span", {class: "badge proven"}, "proven")
                  : element("span", {class: "badge"}, "not proven");
}

// Not `disabled`, which would drop the keyboard's focus.
const setDisabled = (id, disabled) => byId(id).setAttribute("aria-disabled", disabled);

// If `draw` replaces the control that has the focus, the new one with its id gets it.
function keepingFocus(draw) {
    const focused = document.activeElement;
    draw();
    if (!focused.isConnected)
        byId(focused.id)?.focus({preventScroll: true});
}

// Dark text or white, whichever reads better on a colour written #rrggbb.
function inkOn(colour) {
    const [red, green, blue] = colour.match(/\w\w/g).map(part => (parseInt(part, 16) / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "#11161c" : "#ffffff";
}

function checkRadio(groupId, value) {
    for (const radio of byId(groupId).querySelectorAll("input"))
        radio.checked = radio.value === value;
}

// Writing the same text again would move the caret.
function fillField(id, text) {
    if (byId(id).value !== text)
        byId(id).value = text;
}
