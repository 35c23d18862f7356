const analysis = readAnalysis();
const hasOpenings = analysis.openings.length > 0;

// Each section's id, its name in the menu, whether the tables have anything for it, and its code.
const SECTIONS = [
    ["strategies", "Strategies", true, showStrategies],
    ["losses", "Losses", true, showLosses],
    ["openings", "Openings", hasOpenings, showOpenings],
    ["heuristics", "Heuristics", analysis.heuristics.length > 0, showHeuristics],
    ["first-guesses", "First guesses", hasOpenings, analysis => new GuessTable(analysis)],
    ["policy", "Policy", true, analysis => new PolicyBoard(analysis)],
];

document.body.classList.toggle("long-codes", analysis.game.separator !== "");
document.body.classList.toggle("crowded", isCrowded(analysis.game));
ignoreDoubleTaps();
startEngine(analysis);
analysis.reader = analysis.referee ?? new TableReader(analysis.game);
showHeadline(analysis);
showReplyRule(analysis);
for (const [id, name, present, show] of SECTIONS) {
    byId(id).hidden = !present;
    if (present) {
        byId("menu").append(view.link(id, {}, name));
        show(analysis);
    }
}
view.start();
