// A step is a guess and its reply, as in "3517.0H1B", and a path is a list of steps.

const guessOf = step => step && step.split(".")[0];
const replyOf = step => step.split(".")[1];
const splitWords = text => text.split(" ").filter(Boolean);
