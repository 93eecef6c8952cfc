// The status server's page, which draws /status and /curves again every two seconds.

const PARTS = ["data", "compute", "communication", "optimizer", "saving"];

function stageTable(stages) {
  const progress = ({ step, steps }) =>
    steps ? [element("progress", { value: step, max: steps }), `${number(step)} / ${number(steps)}`] : step ? number(step) : "";
  return table("stages", ["Stage", "State", "Steps", "Time left", "Loss", "Examples/s", "Scores"], stages.map((stage) => [
    stage.name,
    badge(stage.state),
    progress(stage),
    stage.seconds_left === null ? "" : duration(stage.seconds_left),
    number(stage.metrics.loss),
    number(stage.metrics.examples_per_second),
    listed(stage.scores),
  ]));
}

function rankTable(ranks) {
  const trouble = (rank) =>
    [rank.slowdown && `${rank.slowdown} times as slow`, rank.silent_seconds > 1 && `silent for ${duration(rank.silent_seconds)}`]
      .filter(Boolean).join(", ");
  const troubledFirst = [...ranks.filter(trouble), ...ranks.filter((rank) => !trouble(rank))];
  return table("ranks", ["Rank", "Host", "Health", "Step", "Peak memory", "Doing"], troubledFirst.map((rank) => [
    String(rank.rank),
    rank.host,
    trouble(rank) ? element("span", { class: "alarm" }, trouble(rank)) : "silent_seconds" in rank ? "well" : "",
    number(rank.step),
    rank.peak_host_bytes ? `${(rank.peak_host_bytes / 2 ** 30).toFixed(2)} GiB` : "",
    rank.activity ?? "",
  ]));
}

function stageCards(stage, curves) {
  const series = (field, index = 0) => ({ name: field, colour: colourOf(index), points: curves[field] });
  const parts = Object.fromEntries(PARTS.map((part) => [part, stage.metrics[`${part}_seconds`]]));
  const rate = `${number(stage.metrics.seconds)} s a step, ${number(stage.metrics.flops_per_second / 1e9)} useful GFLOP/s`;
  return [
    chart(`${stage.name}: loss`, [series("loss"), series("dev_loss", 1)]),
    chart(`${stage.name}: examples a second`, [series("examples_per_second")]),
    card(`${stage.name}: where a step's time goes`, element("p", {}, rate), timeSplit(parts)),
  ];
}

function draw(status, curves) {
  const newest = (wanted) => status.stages.find((stage) => stage.state === "running" && wanted(stage)) ?? status.stages.findLast(wanted);
  const training = newest((stage) => "loss" in stage.metrics);
  const writing = newest((stage) => stage.samples.length);
  const scrolled = [...document.querySelectorAll(".scroll")].map((box) => [box.id, box.scrollLeft, box.scrollTop]);
  document.title = `${status.run} - kgtrain`;
  document.querySelector("main").replaceChildren(
    element("header", {}, element("h1", {}, status.run), badge(status.state)),
    element("p", { id: "summary" }, `${status.ranks.length} rank(s), at work for ${duration(status.updated - status.started)}`),
    card("Stages", stageTable(status.stages)),
    element("div", { class: "grid" }, training && stageCards(training, curves[training.name] ?? {})),
    element("div", { class: "grid" },
      card("Ranks", rankTable(status.ranks)),
      writing && card(`${writing.name}: samples at step ${number(writing.samples[0].step)}`, sampleList(writing.samples))),
  );
  for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
}

async function refresh() {
  const get = async (path) => (await fetch(path, { signal: AbortSignal.timeout(10000) })).json();
  const answers = await Promise.all([get("status"), get("curves")]).catch(() => null);
  setTimeout(refresh, 2000);
  if (answers) return draw(...answers);
  document.querySelector("header .state")?.replaceWith(element("span", { class: "state alarm" }, "not answering"));
  document.getElementById("summary")?.replaceChildren("The job has ended or cannot be reached. This is the last that it said; `kgtrain status` tells more.");
}

refresh();
