const analysis = readAnalysis();
showHeadline(analysis);
showStrategies(analysis);
if (analysis.openings.length > 0) {
    showOpenings(analysis);
    new GuessTable(analysis);
} else {
    for (const id of ["openings", "first-guesses"])
        byId(id).hidden = document.querySelector(`nav [href="#${id}"]`).hidden = true;
}
new PolicyTree(analysis);
