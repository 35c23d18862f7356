// What the reader has chosen lives in the URL, as in `#policy?strategy=entropy&at=0315.0H1B`, so
// that Back works and any view can be linked to. Controls change the URL, and the page follows it.

function viewAddress(section, choices) {
    const query = String(new URLSearchParams(Object.entries(choices).filter(([, value]) => value)));
    return `#${section}${query && "?"}${query}`;
}

// If `draw` replaces the control that has the focus, the new one with its id gets it.
function keepingFocus(draw) {
    const focused = document.activeElement;
    draw();
    if (!focused.isConnected)
        byId(focused.id)?.focus({preventScroll: true});
}

// The choices that the board's Undo takes back. Each entry of the history has their past.
const UNDOABLE = ["strategy", "at", "guess", "own"];

class View {
    watchers = [];
    fieldInUse = null;

    // Calls `draw` with all the choices whenever one of `names` changes. One not made is "".
    watch(names, draw) { this.watchers.push({names, draw}); }

    start() {
        addEventListener("popstate", () => this.arrive());
        this.arrive();
    }

    // The browser restores the scroll of an entry that was visited before. A new one has no state,
    // and we scroll to its section.
    arrive() {
        this.fieldInUse = null;
        this.draw();
        if (!history.state) {
            history.replaceState({}, "");
            this.scrollToSection();
        }
    }

    scrollToSection() {
        const section = byId(this.section);
        section?.scrollIntoView();
        section?.focus({preventScroll: true});
    }

    draw() {
        const [, section, query] = location.hash.match(/^#?([^?]*)(.*)$/);
        this.section = section;
        this.choices = Object.fromEntries(new URLSearchParams(query));
        for (const watcher of this.watchers) {
            const chosen = this.chosenFor(watcher);
            const isNew = watcher.drawn !== JSON.stringify(chosen);
            watcher.drawn = JSON.stringify(chosen);
            if (isNew)
                keepingFocus(() => watcher.draw(chosen));
        }
    }

    timeline() { return new Timeline(this.chosenFor({names: UNDOABLE}), history.state?.past); }

    change(section, changes, field = null) {
        const timeline = this.timeline();
        const undoable = Object.entries(changes).filter(([name]) => UNDOABLE.includes(name));
        timeline.act(Object.fromEntries(undoable));
        this.go(section, changes, timeline.past, field);
    }

    // A link brings no past with it. Undo then makes the `fallback` changes.
    undo(section, fallback) {
        const timeline = this.timeline();
        if (timeline.canUndo())
            timeline.undo();
        else
            timeline.amend(fallback);
        this.go(section, timeline.now, timeline.past, null);
    }

    // All that is typed in one visit to a `field` is one step for Back.
    go(section, changes, past, field) {
        const address = viewAddress(section, {...this.choices, ...changes});
        if (field && field === this.fieldInUse)
            history.replaceState({past}, "", address);
        else if (address !== location.hash)
            history.pushState({past}, "", address);
        else
            history.replaceState({past}, "");
        this.fieldInUse = field;
        this.draw();
    }

    // For what the page has chosen by itself, and already shows. It is no step for Back.
    amend(changes) {
        this.choices = {...this.choices, ...changes};
        history.replaceState(history.state, "", viewAddress(this.section, this.choices));
        for (const watcher of this.watchers)
            watcher.drawn &&= JSON.stringify(this.chosenFor(watcher));
    }

    chosenFor({names}) { return Object.fromEntries(names.map(n => [n, this.choices[n] ?? ""])); }

    bindField(field, section, changesFor) {
        field.addEventListener("input", () => this.change(section, changesFor(field.value), field));
        field.addEventListener("change", () => this.fieldInUse = null);
    }

    // Followed in this tab, the link keeps the choices that it does not name.
    link(section, changes, ...children) {
        const click = event => {
            if (event.ctrlKey || event.metaKey || event.shiftKey)
                return;
            event.preventDefault();
            this.change(section, changes);
            this.scrollToSection();
        };
        return element("a", {href: viewAddress(section, changes), click}, ...children);
    }
}

const view = new View();
