// Small pieces of the page. Strings become text nodes, so no label is ever read as markup.

const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An attribute whose value is a function is the listener for that event.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} attributes @param {(string | Node)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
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

const joined = (parts, between) => parts.flatMap((part, i) => i ? [between, part] : [part]);

// Not `disabled`, which would drop the keyboard's focus.
const setDisabled = (control, disabled) => control.setAttribute("aria-disabled", disabled);

// Dark text or white, whichever reads better on a colour written #rrggbb.
function inkOn(colour) {
    const [red, green, blue] = colour.match(/\w\w/g).map(part => (parseInt(part, 16) / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "#11161c" : "#ffffff";
}

// Writing the same text again would move the caret.
function fillField(field, text) {
    if (field.value !== text)
        field.value = text;
}

// What is replaced loses the focus and a tap in progress, and a screen reader says it again.
function replaceIfChanged(parent, ...children) {
    const wanted = parent.cloneNode(false);
    wanted.append(...children);
    if (!wanted.isEqualNode(parent))
        parent.replaceChildren(...wanted.childNodes);
}
