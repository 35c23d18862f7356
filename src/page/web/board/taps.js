// @ts-check
// A tap often puts another control under the finger: the same reply, for the next guess. So the
// second half of a double tap is dropped, except on what is meant to be tapped in a run.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 40;

function ignoreDoubleTaps() {
    /** @type {MouseEvent | undefined} */
    let last;
    addEventListener("click", event => {
        if (event.detail === 0 || !(event.target instanceof Element))
            return;
        const isSecond = last && event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
            Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) <
                DOUBLE_TAP_PIXELS;
        if (isSecond) {
            event.preventDefault();
            event.stopPropagation();
        }
        const acts = event.target.closest("a, button") && !event.target.closest("[data-repeats]");
        last = isSecond || acts ? event : undefined;
    }, {capture: true});
    // A key that is held down would answer one guess after another.
    addEventListener("keydown", event => {
        if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement)
            event.preventDefault();
    });
}

/**
 * Keeps a box down to the foot of the screen, since a page that gets shorter scrolls by itself.
 * @param {HTMLElement} box
 */
function holdHeight(box) {
    const {top, height} = box.getBoundingClientRect();
    box.style.minHeight = `${Math.max(0, Math.min(height, innerHeight - top))}px`;
}

/**
 * Tab enters a long run of buttons once, and the arrow keys, Home and End move within it.
 * @param {HTMLElement} group
 */
function makeOneTabStop(group) {
    const buttons = Array.from(group.querySelectorAll("button"));
    /** @param {EventTarget | null} chosen */
    const stopAt = chosen => buttons.forEach(one => one.tabIndex = one === chosen ? 0 : -1);
    stopAt(buttons[0]);
    group.setAttribute("role", "toolbar");
    buttons.forEach((one, place) => {
        one.onfocus = () => stopAt(one);
        one.onkeydown = event => {
            /** @type {{[key: string]: number}} */
            const places = {ArrowLeft: place - 1, ArrowUp: place - 1, ArrowRight: place + 1,
                            ArrowDown: place + 1, Home: 0, End: buttons.length - 1};
            if (!(event.key in places) || event.altKey)
                return;
            event.preventDefault();
            buttons[places[event.key]]?.focus();
        };
    });
}
