// node yipe.cjs EXPRESSION: prints the seconds that @yipe/dice takes for a distribution, and its mean.
// The code is warmed up, but the cache of finished convolutions is emptied, since the task is to compute one.
const { d4, d6, d20, roll, builderPMFCache } = require("@yipe/dice/builder");
const { PMF, parse, setCachingEnabled } = require("@yipe/dice");

const BuilderPMF = d6.toPMF().constructor;
setCachingEnabled(false);

// Every method that the library offers, other than those that take minutes.
function getMethods(expression) {
  if (expression === "attack") {
    return [() => d20.withAdvantage().plus(5).plus(d4).ac(15).onHit(roll(2).d(6).plus(3)).toPMF()];
  }
  const [count, sides, keep] = expression.split(/d|kh/).map(Number);
  if (keep) return [() => roll(count).d(sides).keepHighest(count, keep).toPMF()];
  return [() => roll(count).d(sides).toPMF(), () => parse(expression)];
}

function runUncached(method) {
  PMF.clearCache();
  BuilderPMF.clearCache();
  builderPMFCache.clear();
  return method();
}

function measureSeconds(method) {
  const start = performance.now();
  let runCount = 0;
  for (; performance.now() - start < 100; ++runCount) runUncached(method);
  return (performance.now() - start) / 1000 / runCount;
}

const timings = getMethods(process.argv[2]).map((method) => ({
  seconds: Math.min(...Array.from({ length: 8 }, () => measureSeconds(method))),
  mean: runUncached(method).mean(),
}));
const [best] = timings.sort((a, b) => a.seconds - b.seconds);
console.log(best.seconds, best.mean);
