// Unpacks what report.c wrote into the page.

const compare = (a, b) => a < b ? -1 : a > b ? 1 : 0;
const byWorstThenTotal = (a, b) => a.worst - b.worst || a.total - b.total;
const worstOf = plays => plays.reduce((most, play) => Math.max(most, play.guesses.length), 0);

function unpackOpening([guess, worst, total, minTotal, parts, largestPart, lowest, followUps]) {
    return {guess, worst, total, minTotal, parts, largestPart, class: lowest, followUps, rank: 0};
}

// The rows come best first. Openings that tie share a rank.
function unpackOpenings(rows) {
    const openings = rows.map(unpackOpening);
    openings.forEach((opening, i) => {
        const tied = i > 0 && byWorstThenTotal(openings[i - 1], opening) === 0;
        opening.rank = tied ? openings[i - 1].rank : i + 1;
    });
    return openings;
}

// "0823 3517 0H1B 1082 0H3B" is a secret with its guesses and their replies.
function unpackPlay(packed) {
    const [secret, ...steps] = packed.split(" ");
    return {
        secret,
        guesses: steps.filter((_, i) => i % 2 === 0),
        replies: steps.filter((_, i) => i % 2 === 1)
    };
}

function unpackPolicy(policy) {
    const plays = policy.plays.map(unpackPlay);
    const total = plays.reduce((sum, play) => sum + play.guesses.length, 0);
    return {...policy, plays, worst: worstOf(plays), total};
}

function readAnalysis() {
    const analysis = JSON.parse(byId("analysis").textContent);
    analysis.openings = unpackOpenings(analysis.openings);
    analysis.policies = analysis.policies.map(unpackPolicy);
    return analysis;
}
